"""Building JupyterLite's notebook page around the course's files."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from aurora.errors import AuroraError
from autograder.editions.local import frontend
from autograder.editions.local.outline import Edition
from autograder.editions.site import packages as kernel
from autograder.editions.site.runtime import KERNEL_EXTENSION

ASSETS = f"extensions/{frontend.EXTENSION}/static"

_UNUSED_ADDONS = (
    "archive",
    "jupyterlite-pyodide-kernel-lock",
    "jupyterlite-pyodide-kernel-piplite",
    "jupyterlite-pyodide-kernel-pyodide",
    "report",
)
_DISABLED_PLUGINS = (
    *frontend.DISABLED_PLUGINS,
    "@jupyterlite/application-extension:lsp-connection-manager",
    # It inlines images, and fails on an SVG with any character beyond Latin-1.
    "@jupyterlite/apputils-extension:url-resolver",
    # The kernel reads no files, so the site needs no service worker and works over plain HTTP.
    "@jupyterlite/application-extension:service-worker-manager",
)


def student_config(edition: Edition) -> dict[str, object]:
    return {"auroraStudent": "site", "auroraEdition": edition}


def build_lite(work: Path, lessons: Path, edition: Edition) -> Path:
    """Build in an empty folder, and return the site's folder inside it."""
    extensions = (frontend.EXTENSION, KERNEL_EXTENSION, *frontend.WIDGET_EXTENSIONS)
    build = {
        "apps": ["notebooks"],
        "contents": [str(lessons)],
        "disable_addons": _UNUSED_ADDONS,
        "federated_extensions": [str(frontend.extension_folder(name)) for name in extensions],
        "ignore_sys_prefix": ["federated_extensions"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": "site",
    }
    page = {
        **student_config(edition),
        "appName": "Oficinas Aurora",
        "disabledExtensions": _DISABLED_PLUGINS,
        "litePluginSettings": {f"{KERNEL_EXTENSION}:kernel": kernel.SETTINGS},
        # Answers have their own store. With Jupyter's in memory, it opens if storage is blocked.
        "enableMemoryStorage": True,
        **{
            f"{store}StorageDrivers": ["memoryStorageDriver"]
            for store in ("contents", "settings", "workspaces")
        },
    }
    _write(work / "jupyter_lite_config.json", {"LiteBuildConfig": build})
    _write(
        work / "jupyter-lite.json", {"jupyter-lite-schema-version": 0, "jupyter-config-data": page}
    )
    shutil.copy(frontend.SETTINGS / "overrides.json", work)
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"],
        cwd=work,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode:
        said = "\n".join(done.stdout.strip().splitlines()[-8:])
        raise AuroraError(f"O JupyterLite não conseguiu gerar o site. Ele disse:\n{said}")
    for leftover in (work / "site").glob("rspack.config*"):
        leftover.unlink()
    return work / "site"


def _write(path: Path, data: object) -> None:
    path.write_text(json.dumps(data), encoding="utf-8")
