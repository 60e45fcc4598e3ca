site_name: boardrules
theme:
  name: mkdocs
  highlightjs: false
exclude_docs: "*.py"
hooks: [docs/hooks.py]
validation:
  anchors: warn
  omitted_files: warn
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            heading_level: 3
            members_order: source
            extensions: [docs/docstrings.py]
nav:
  - Start: index.md
  - Tutorials:
      - first-expansion.md
      - first-game.md
  - Writing games:
      - card-english.md
      - language.md
      - secrets.md
      - rules.md
      - standard-phrases.md
      - game-files.md
      - maps.md
      - groups.md
      - limits.md
      - expansions.md
      - formats.md
      - spreadsheets.md
      - cookbook.md
      - diagnostics.md
      - printing.md
      - scenarios.md
      - properties.md
      - finding-faults.md
  - Using games:
      - command-line.md
      - table.md
      - bots.md
      - expert.md
      - balance.md
      - api.md
      - events.md
      - wording.md
      - saves.md
      - research.md
  - Reference:
      - glossary.md
      - measurements.md
      - platforms.md
  - Inside:
      - architecture.md
      - kernel.md
      - contributing.md
