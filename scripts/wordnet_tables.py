"""Derive the lemma and antonym tables in causegraph/data from WordNet 3.0.

Usage: python scripts/wordnet_tables.py FOLDER   (the folder with index.noun; Debian's wordnet-base has it)

The lemma table decides what a term is called in every stored graph, so changing it needs a migration.
"""

import gzip
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

DATA = Path(__file__).parents[1] / "causegraph" / "data"
PARTS = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}
# Where counts of tagged senses pick the reading that causal text rarely means.
CHOSEN = {
    "better": "good", "best": "good", "data": "data", "media": "media", "lives": "life", "lay": "lie",
    "men": "man", "bit": "bite", "bored": "bored", "boring": "boring", "tired": "tired", "tiring": "tired",
    "ground": "ground", "wound": "wound", "news": "news", "bed": "bed", "leaves": "leave", "building": "building",
    "meeting": "meeting", "clothes": "clothes", "glasses": "glass", "drunk": "drunk", "stranger": "stranger",
    "seed": "seed", "weed": "weed", "wedding": "wedding", "clothing": "clothes", "worse": "bad", "worst": "bad",
}  # fmt: skip


def rows(path: Path) -> Iterator[list[str]]:
    return (line.split() for line in path.read_text().splitlines() if not line.startswith(" "))


def plural(word: str) -> list[str]:
    if re.search(r"[^aeiou]y$", word):
        return [word[:-1] + "ies"]
    if re.search(r"(s|x|z|ch|sh)$", word):
        return [word + "es"]
    if word.endswith("man"):
        return [word[:-3] + "men", word + "s"]
    return [word + "s", word + "es"] if word.endswith("o") else [word + "s"]


def with_suffix(word: str, suffix: str) -> list[str]:
    """The regular forms in -ed, -ing, -er or -est. WordNet lists doubled consonants as exceptions."""
    if word.endswith("e"):
        return [word + suffix] if suffix == "ing" and re.search("[eoy]e$", word) else [word[:-1] + suffix]
    if re.search(r"[^aeiou]y$", word) and suffix != "ing":
        return [word[:-1] + "i" + suffix]
    if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", word):
        return [word + word[-1] + suffix]
    return [word + suffix]


def inflections(word: str, part: str) -> list[str]:
    if part == "noun":
        return plural(word) if len(word) > 2 else []
    if part == "verb":
        return plural(word) + with_suffix(word, "ed") + with_suffix(word, "ing")
    return with_suffix(word, "er") + with_suffix(word, "est") if part == "adj" and 2 < len(word) < 8 else []


def tag_counts(folder: Path) -> Counter[tuple[str, str]]:
    """How often each word was tagged as each part of speech."""
    tagged: Counter[tuple[str, str]] = Counter()
    for sense, _, count in rows(folder / "cntlist.rev"):
        word, kind = sense.split("%")
        tagged[word, next(part for part, codes in PARTS.items() if kind[0] in codes)] += int(count)
    return tagged


def lemmas(folder: Path) -> dict[str, str]:
    """Each form with its likeliest lemma."""
    tagged = tag_counts(folder)
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for part in PARTS:
        words = {row[0] for row in rows(folder / f"index.{part}") if row[0].isalpha()}
        forms = {(form, word) for word in words for form in inflections(word, part)}
        forms |= {(row[0], word) for row in rows(folder / f"{part}.exc") for word in row[1:] if word in words}
        for word in words:
            votes[word][word] += tagged[word, part] + 0.5
        for form, word in forms:
            # "flooding" is flood even though it is a noun too, but "owner" is not more own.
            if part in ("noun", "verb"):
                votes[form][word] += 3 * tagged[word, part] + (0.4 if part == "noun" else 1.1)
            else:
                votes[form][word] += 0.01 * tagged[word, part] + 0.1
    for form, vote in votes.items():
        # A comparative that WordNet lists as a word of its own: "bigger", "worse".
        for word in [word for word in vote if word != form and not tagged[form, "noun"]]:
            if tagged[word, "adj"] > 3 * tagged[form, "adj"] > 0 and not tagged[form, "verb"]:
                vote[word] += tagged[word, "adj"]
    table = {form: max(sorted(vote), key=vote.__getitem__) for form, vote in votes.items() if form.isalpha()} | CHOSEN
    for _ in range(3):  # a lemma is its own lemma: feelings, feeling, feel
        table = {form: table.get(word, word) for form, word in table.items()}
    return table


def antonyms(folder: Path, lemma: dict[str, str]) -> dict[str, str]:
    """Each word with an antonym of one of its two commonest senses, adjectives before verbs."""
    tagged = tag_counts(folder)
    table: dict[str, str] = {}
    for part in ("adj", "verb", "adv"):
        synsets = {}
        for row in rows(folder / f"data.{part}"):
            end = 4 + 2 * int(row[3], 16)
            words = [re.sub(r"\(.*", "", word).lower() for word in row[4:end:2]]
            synsets[row[0]] = words, [row[i : i + 4] for i in range(end + 1, end + 1 + 4 * int(row[end]), 4)]
        for word, _, senses, *rest in rows(folder / f"index.{part}"):
            if part == "adj" and tagged[word, "verb"] > 3 * tagged[word, "adj"]:
                continue  # "not like" is dislike, not unlike
            for offset in rest[-int(senses) :][:2]:
                words, pointers = synsets[offset]
                own = [p for p in pointers if p[0] == "!" and words[int(p[3][:2], 16) - 1] == word]
                # An adjective with no antonym of its own takes that of its cluster: flat, even, uneven.
                shared = [q for p in pointers if p[0] == "&" for q in synsets[p[1]][1] if q[0] == "!"]
                for _, target, _, ends in own + shared:
                    opposite = synsets[target][0][int(ends[2:], 16) - 1]
                    if lemma.get(word) == word and lemma.get(opposite, word) != word:
                        table.setdefault(word, lemma[opposite])
    return table


def write(name: str, table: dict[str, str]) -> None:
    text = "".join(f"{key}\t{value}\n" for key, value in sorted(table.items()))
    (DATA / name).write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    wordnet = Path(sys.argv[1])
    lemma_table = lemmas(wordnet)
    write("lemmas.tsv.gz", lemma_table)
    write("antonyms.tsv.gz", antonyms(wordnet, lemma_table))
