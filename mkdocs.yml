site_name: boardrules
theme:
  name: mkdocs
  highlightjs: false
exclude_docs: "*.py"
hooks: [docs/hooks.py] # It makes the menu from the README's table of pages.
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
