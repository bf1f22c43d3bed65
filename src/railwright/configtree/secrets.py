"""Hide the secrets on a config line."""

import re

MASK = "********"

_BEFORE_A_SECRET = re.compile(
    r"(?<![\w-])(?:passw(?:or)?d|secret(?! \*\s*$)|key|key-string|key-hash|passphrase|psk|token|md5|sha1?"
    r"|bearer|certificate|authentication(?! (?:login|enable|policy|dot1x))|\w{1,20}-(?:psk|secret|token|password)"
    r"|-u|--user|(?:authentication|message-digest|shared|private|encryption|api)-key"
    r"|snmp-server (?:community|user|host \S+))\s+(?=\S)"
    r"|(?<![\w-])(?:read(?:only|write)-community(?:-v6)?|auth-(?:md5|sha)|encrypt-[ad]es)[\"']?:?\s+(?=\S)"
    r"|(?:-\w{0,20}auth|passw(?:or)?d|secret|token|key)[\"']? ?[=:]|://[^\s:/@]{0,100}:(?=[^\s@]{0,200}@)"
    r"|(?=\$(?:\d\w?|y|nvsec)\$)",
    re.I,
)


def masked(line: str) -> str:
    """Everything after a word that announces a secret is hidden, its type and options too."""
    match = _BEFORE_A_SECRET.search(line)
    return line[: match.end()] + MASK if match else line
