require "json"
require_relative "db"
LIMIT = 10
=begin
Old notes.
=end
module Shop
  class Cart < Base
    # @deprecated use sum
    def total(tax = 0.2, *rest, round: true, &block)
      return 0 unless tax && round
      case tax
      when 1 then 1
      else 2
      end
    rescue Error
      tax ? 1 : 2
    end

    def self.make; end
    private def inline; end
    def visible; end
    def late; end
    private :late

    private

    def hide; end
  end
end

RSpec.describe Cart do
  context "when empty" do
    it "has no total" do
    end
    it { is_expected.to be_empty }
  end
end

class CartTest < Minitest::Test
  def test_adds; end
  test "removes" do
  end
end
