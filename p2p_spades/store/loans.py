"""The note that edition 2's release kept beside a lent seat's journal. A journal now says this itself."""

import json
from pathlib import Path


def lender_of(journal: Path) -> str | None:
    """The file name of the journal of the player at that computer, or "". None if the seat was not lent."""
    try:
        fields = json.loads(journal.with_suffix(".loan").read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValueError):
        return ""
    return str(fields.get("lender", "")) if isinstance(fields, dict) else ""
