"""Write causegraph/data/jars.tsv: the server's jars as Maven resolves them, with checksums.

Usage: python scripts/pin_jars.py   (needs mvn)
"""

import hashlib
import subprocess
import tempfile
from pathlib import Path

ROOTS = ["org.neo4j:neo4j:5.26.30", "org.neo4j.client:neo4j-browser:5.24.0"]
TARGET = Path(__file__).parents[1] / "causegraph" / "data" / "jars.tsv"
DEPENDENCY = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"
POM = (
    "<project><modelVersion>4.0.0</modelVersion><groupId>causegraph</groupId><artifactId>server</artifactId>"
    "<version>1</version><dependencies>{}</dependencies></project>"
)


def resolve() -> list[str]:
    """Maven's lines of group:artifact:jar[:classifier]:version:scope:path."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format("".join(DEPENDENCY.format(*r.split(":")) for r in ROOTS)))
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename", "-DoutputFile=jars.txt"]
        subprocess.run(["mvn", "-q", "dependency:list", *options], cwd=folder, check=True)
        return [line.split()[0] for line in Path(folder, "jars.txt").read_text().splitlines() if ":jar:" in line]


def main() -> None:
    rows = ["group\tartifact\tversion\tclassifier\tsize\tsha256"]
    for line in sorted(resolve()):
        group, artifact, _, *classifier, version, _, path = line.split(":")
        content = Path(path).read_bytes()
        digest = hashlib.sha256(content).hexdigest()
        rows.append("\t".join([group, artifact, version, "".join(classifier), str(len(content)), digest]))
    TARGET.write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    main()
