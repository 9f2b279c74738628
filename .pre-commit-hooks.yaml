- id: sokotool-check
  name: sokotool check
  description: Find faults in Sokoban level files.
  entry: sokotool check --force-exclude
  language: rust
  files: (?i)\.(xsb|sok|slc|sok\.json|sok\.toml|sol|lurd)$
  # Duplicates are found only within one process, and pre-commit still splits a long list over several.
  require_serial: true

- id: sokotool-check-all
  name: sokotool check (all files)
  description: Find faults in all Sokoban level files of the repository, and duplicates among them.
  entry: sokotool check
  language: rust
  files: (?i)(\.(xsb|sok|slc|txt|sok\.json|sok\.toml|sol|lurd)|(^|/)sokotool\.toml)$
  pass_filenames: false

- id: sokotool-fmt
  name: sokotool fmt
  description: Lay Sokoban level files out in one canonical way.
  entry: sokotool fmt --force-exclude
  language: rust
  files: (?i)\.(xsb|sok|slc|sok\.json|sok\.toml)$
  require_serial: true
