package com.example.shop

import kotlin.math.max
import com.example.db.*

const val LIMIT = 10

data class Cart(val size: Int = 0) : Base() {
    constructor(name: String) : this(1)

    @Deprecated("use sum")
    fun total(tax: Double = 0.2, vararg rest: String): Int {
        if (tax > 0 && size > 0 || ok) return name ?: 0
        return when (size) { 1 -> 1; else -> 2 }
    }
    internal fun hide() = 1
    companion object {
        fun make() = Cart()
    }
    @Test fun `adds items`() {}
}
interface Store {
    fun load()
}
object Registry
enum class Level { LOW }
typealias Id = String
private fun String.trimmed(): String = this // short
