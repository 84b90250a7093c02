"""The budget of a paid back end that does not keep one itself."""

from myopia.models.backend import Backend, Order
from myopia.models.interface import Reply, Stopped
from myopia.models.journal.budget import Budget, Size, unenforceable


class Budgeted(Backend):
    free = False

    def __init__(self, backend: Backend, budget: Budget) -> None:
        self._backend = backend
        self._budget = budget

    @property
    def spent(self) -> float | None:
        return None if self._budget.cap is None else self._budget.spent

    async def open(self) -> None:
        await self._backend.open()

    async def buy(self, order: Order) -> Reply:
        if picture := order.request.picture:
            picture.data_url()  # which gives its area
        size = Size.of(order.request)
        held = await self._budget.hold(size)
        try:
            if not self._budget.is_enforceable:
                raise unenforceable()
            reply = await self._backend.buy(order)
            self._budget.charge(size, reply)
            return reply
        finally:
            self._budget.release(held)

    def halt(self, reason: Stopped) -> None:
        self._backend.halt(reason)

    async def close(self) -> None:
        await self._backend.close()
