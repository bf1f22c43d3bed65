"""Users' passwords as switches store them. Only the hash is ever sent."""

from passlib.hash import sha512_crypt

# The default of crypt(3), whose hashes leave the number out. Not every switch reads a `rounds=` field.
_ROUNDS = 5000


def hashed(password: str) -> str:
    return str(sha512_crypt.using(rounds=_ROUNDS).hash(password))


def matches(password: str, stored_hash: str) -> bool:
    """A hash of another kind cannot be checked, and so counts as different."""
    try:
        return bool(sha512_crypt.verify(password, stored_hash))
    except ValueError:
        return False
