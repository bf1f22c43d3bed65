"""A BGP password as EOS stores it. It is no protection: the key follows from the neighbour's name."""

from base64 import b64encode

from passlib.crypto.des import des_encrypt_block

# The scheme as Kristian Köhntopp described it and Arista's AVD has it: DES in CBC mode, from a vector of zeros.
_SEED = bytes.fromhex("d5a8c91ef5d58a23")
_SIGNATURE = bytes.fromhex("4c88bb")
_BLOCK = 8


def encrypted(password: str, neighbor: str) -> str:
    """There is no salt, so equal passwords have equal forms."""
    folded = list(_SEED)
    for place, byte in enumerate(f"{neighbor}_passwd".encode()):
        folded[place % _BLOCK] ^= byte
    key = bytes(byte & 0x7F for byte in folded)
    secret = password.encode()
    padding = -(len(_SIGNATURE) + 1 + len(secret)) % _BLOCK
    plain = _SIGNATURE + bytes([padding << 4 | 0xE]) + secret + bytes(padding)
    blocks = [bytes(_BLOCK)]
    for start in range(0, len(plain), _BLOCK):
        chained = bytes(a ^ b for a, b in zip(blocks[-1], plain[start : start + _BLOCK], strict=True))
        blocks.append(des_encrypt_block(key, chained))
    return b64encode(b"".join(blocks[1:])).decode()
