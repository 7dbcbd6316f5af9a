using System.Linq;
using Json = System.Text.Json;
namespace Example.Shop;

public class Cart : Base {
    public const int Limit = 10;
    public int Size { get; set; }
    public Cart() {}
    [Obsolete("use Sum")]
    public int Total(double tax = 0.2, params string[] rest) {
        int Local() => 1;
        foreach (var i in items) { switch (i) { case 1: case 2: break; default: break; } }
        return a ?? (tax switch { 1 => 1, _ => 2 });
    }
    void Hide() {}
    [Fact] public void AddsItems() {}
}
public interface IStore { void Load(); }
internal record Point(int X);
