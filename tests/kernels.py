"""`KernelManager` settings for the kernels that nbval and nbgrader start during the tests.

Jupyter picks a kernel's TCP ports and frees them before the kernel binds them, so a parallel
test can take one, and the kernel dies (jupyter_client issue 487). Socket files have no such gap.
A Jupyter server needs none of this: it starts that kernel again on other ports.
"""

import os
from tempfile import TemporaryDirectory

# One for each worker, and outside pytest's folders: a socket's path has about 100 bytes at most.
_sockets = TemporaryDirectory(prefix="kernels-")

TRANSPORT = {} if os.name == "nt" else {"transport": "ipc", "ip": f"{_sockets.name}/kernel"}
