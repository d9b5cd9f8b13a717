"""Searches a data folder's bytes, while jobs may be replacing its files."""


def files_with(folder, word):
    """The names of those that hold the word, in any case. If one goes meanwhile, all are read again."""
    while True:
        try:
            files = [path for path in folder.rglob("*") if path.is_file()]
            return [path.name for path in files if word.lower() in path.read_bytes().lower()]
        except FileNotFoundError:
            continue
