"""Where NVUE keeps secrets."""

import re
from functools import lru_cache

from railwright.configtree.keyed import Entry
from railwright.model.config import Words

HIDDEN = "*"
ENCRYPTED = "$nvsec$"

_SECRET = re.compile(
    r"(?:.*-)?(?:password|secret|passphrase|psk|token)|(?!authorized-)(?:.*-)?key"
    r"|read(?:only|write)-community(?:-v6)?|auth-(?:md5|sha)|encrypt-[ad]es"
)
# What follows these is a name that somebody chose.
_NAMING = re.compile(r"vrf|user(?:name)?|interface|peer-group|route-map|.*list|acl|profile|server|authorized-key")


@lru_cache(maxsize=4096)
def _announces(word: str) -> bool:
    return bool(_SECRET.fullmatch(word))


def secret_at(words: Words) -> int | None:
    """The place of the word after which all is secret. It is never the last."""
    if not any(map(_announces, words[:-1])):
        return None
    named = (place for place, word in enumerate(words[:-1]) if _announces(word))
    return next((place for place in named if not (place and _NAMING.fullmatch(words[place - 1]))), None)


def is_hidden(path: Words, entry: Entry) -> bool:
    return entry.is_value and entry.value == HIDDEN and secret_at((*path, HIDDEN)) is not None
