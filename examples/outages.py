"""From a folder of incident reports to "what causes outages, and in which reports?".

Usage: python examples/outages.py
The reports are model-written, and the incidents invented. They are added to your graph as the source `incidents`.
"""

from pathlib import Path

import causegraph

HERE = Path(__file__).parent

with causegraph.connect() as kb:
    print(kb.mine(HERE / "incidents", wording=HERE / "wording.toml", weight=10, replace=True), end="\n\n")
    for cause in kb.causes("outages", source="incidents"):
        for reason in kb.why(cause.term, "outage", source="incidents"):
            print(f"{reason.cause}: {', '.join(Path(document).name for document in reason.documents)}")
