"""Module docstring."""
import os.path, json as j
from . import views
from ..models import User as U, Order
TIMEOUT = 30  # seconds
_RETRIES: int = 3
app = make()

@final
class Cart(Base):
    """A cart."""
    LIMIT = 10

    def __init__(self, items: list[str] = [], *rest, tax=0.2, **extra) -> None:
        self.items = [i for i in items if i and tax]

    def _total(self):
        def rounded(x):
            return x if x else 0
        for item in self.items:
            try:
                assert item
            except ValueError:
                pass
            else:
                continue
        else:
            match item:
                case 1: pass
                case _: pass

    @deprecated("use total")
    async def sum(self): ...

def old():
    warnings.warn("gone", DeprecationWarning)

def partly_old(flag):
    if flag:
        warnings.warn("flag is gone", DeprecationWarning)

class TestCart:
    def test_empty(self):
        def helper(): pass

@pytest.fixture
def test_client(): pass
