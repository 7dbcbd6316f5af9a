package com.example.shop;

import java.util.*;
import static org.junit.Assert.assertTrue;

public class Cart<T> extends Base {
    public static final int LIMIT = 10;
    private int size = 0;

    public Cart(int size) {}

    @Deprecated
    protected int total(final List<T> items, String... rest) throws IOException {
        switch (size) { case 1: break; default: break; }
        return switch (size) { case 1, 2 -> 0; default -> size > 0 || ok ? 1 : 2; };
    }
    int total() { return 0; }

    @Test
    void addsItems() {}

    public interface Store { void load(); }
    private enum Level { LOW }
    public record Point(int x) {}
}
