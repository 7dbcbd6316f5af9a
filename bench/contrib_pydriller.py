"""Who did what, the usual way: PyDriller for the commits and blame for the lines."""

import sys
from collections import Counter

from pydriller import Git, Repository


def main(folder: str) -> None:
    added: Counter[str] = Counter()
    for commit in Repository(folder, skip_whitespaces=True).traverse_commits():
        added[commit.author.email] += sum(file.added_lines for file in commit.modified_files)
    owned: Counter[str] = Counter()
    repo = Git(folder).repo
    for entry in repo.head.commit.tree.traverse():
        if entry.type == "blob":
            for commit, lines in repo.blame("HEAD", entry.path, w=True):
                owned[commit.author.email] += len(lines)
    print(sum(added.values()), sum(owned.values()))


if __name__ == "__main__":
    main(sys.argv[1])
