import Foundation
public let limit = 10

public struct Cart: Base {
    public init(size: Int) {}
    @available(*, deprecated, message: "use sum")
    public func total(with tax: Double = 0.2, _ rest: String...) -> Int {
        guard tax > 0 && ok else { return a ?? 0 }
        switch tax {
        case 1: return 1
        default: return ok ? 1 : 2
        }
    }
    func hide() {}
    var body: some View { Text("a") }
}
public protocol Store { func load() }
public extension Cart { func extra() {} }
enum Level { case low }
class CartTests: XCTestCase { func testAdds() {} }
