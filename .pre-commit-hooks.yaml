- id: defext-check
  name: defext check
  description: Finds terms that are undefined, unused or defined twice.
  # pre-commit passes only the files that changed, and they need not be one agreement.
  entry: defext check --per-source
  language: python
  files: (?i)\.(md|markdown|txt|rst|tex|docx)$
  exclude: (?i)(^|/)(requirements|constraints|CMakeLists|robots)[^/]*\.txt$
- id: defext-check-together
  name: defext check (one agreement)
  description: Checks the paths in `args` as one agreement, whichever of them changed.
  entry: defext check
  language: python
  files: (?i)\.(md|markdown|txt|rst|tex|docx|ya?ml)$
  pass_filenames: false
  args: [.]
