"""The block that `export` writes into AGENTS.md, and that `import` passes over."""

EXPORT = "AGENTS.md"
BLOCK_START, BLOCK_END = "<!-- git lessons: start -->", "<!-- git lessons: end -->"
BLOCK = rf"(?ms)(?:^|(?<=\ufeff)){BLOCK_START}.*?^{BLOCK_END}"
