package shop
package billing

import java.time.Instant
import scala.collection.mutable.{Buffer, Map => Table}
import shop.model._
import shop.tax.Rate as TaxRate, shop.util.*

/** Adds up an order. */
class Invoice(val id: Int, lines: List[Line]) extends Document {
  val Limit = 100
  private val count = lines.size

  def total(rate: Double = 0.2, extra: Int*)(implicit money: Currency): Double =
    if (lines.isEmpty || rate < 0) 0 else lines.map(_.price).sum

  // Kept for old callers.
  @deprecated("use total", "2.0")
  def sum: Double = total()

  private[billing] def label(line: Line): String = line match {
    case Free           => "free"
    case Paid(p) if p > 9 => "dear"
    case _              => "cheap"
  }

  protected def send(): Unit = {
    def attempt(n: Int) = n + 1
    for (line <- lines) while (busy && waiting) attempt(1)
    try post() catch { case e: Exception => () }
  }
}

object Invoice {
  final val MAX_LINES = 50
  private val Secret = "x"
  type Id = Int
  def apply(id: Int): Invoice = new Invoice(id, Nil)
}

sealed trait Document {
  def id: Int
}

case class Line(price: Double)

enum Status:
  case Open, Closed
  def isOpen: Boolean = this == Open

extension (line: Line)
  def doubled: Line = Line(line.price * 2)

given byPrice: Ordering[Line] with
  def compare(a: Line, b: Line): Int = 0 // all equal

private object Hidden {
  def run() = ()
}
