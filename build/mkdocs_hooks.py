"""mkdocs loads this file by its path, outside any package, with this folder on sys.path."""

from rulebook import (  # type: ignore[import-not-found]
    on_config,
    on_files,
    on_page_content,
    on_page_markdown,
    on_post_build,
    on_post_page,
)

__all__ = [
    "on_config",
    "on_files",
    "on_page_content",
    "on_page_markdown",
    "on_post_build",
    "on_post_page",
]
