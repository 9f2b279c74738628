- id: sokotool-check
  name: sokotool check
  description: Find faults in Sokoban level files.
  entry: sokotool check --force-exclude
  language: rust
  files: (?i)\.(xsb|sok|slc|sok\.json|sok\.toml|sol|lurd)$
  # One process sees all the files, and so finds duplicates among them.
  require_serial: true

- id: sokotool-fmt
  name: sokotool fmt
  description: Lay Sokoban level files out in one canonical way.
  entry: sokotool fmt --force-exclude
  language: rust
  files: (?i)\.(xsb|sok|slc|sok\.json|sok\.toml)$
  require_serial: true
