"""Ending the kernels that no page uses any more."""

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.ioloop import IOLoop


class DeckKernels(AsyncMappingKernelManager):
    """When a page connects to its kernel, this ends each older kernel that has no page.

    Every load of a deck starts a kernel. A page cannot be trusted to end its own, since it may be
    reloaded before its scripts have run.
    """

    def notify_connect(self, kernel_id: str) -> None:
        super().notify_connect(kernel_id)  # type: ignore[no-untyped-call]
        IOLoop.current().add_callback(self.end_unused_before, kernel_id)

    async def end_unused_before(self, kernel_id: str) -> None:
        for older in self.list_kernel_ids():  # They are in the order that they started.
            if older == kernel_id:
                break
            if self.is_unused(older):
                await self.shutdown_kernel(older, now=True)  # type: ignore[no-untyped-call]

    def is_unused(self, kernel_id: str) -> bool:
        if kernel_id not in self or self.get_kernel(kernel_id).shutting_down:
            return False
        model = self.kernel_model(kernel_id)  # type: ignore[no-untyped-call]
        return bool(model["connections"] == 0)
