"""Recovery and invitation codes, which people type, and the digests that are stored in their place."""

import hashlib
import re
import secrets

# Crockford's base 32: no letter can be mistaken for another. Twelve of them are 60 bits.
_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREAD = str.maketrans("OIL", "011")


def invitation_id(code: str) -> str:
    """A short name that tells invitations apart, and gives nothing of the code away."""
    return digest_of(code_digest(code))[:8]


def new_code() -> str:
    """A random code of three groups of four letters and digits."""
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))


def code_digest(code: str) -> str:
    """The digest of a code as it was typed. Case, spaces, dashes and an O for a 0 do not matter."""
    return digest_of(re.sub(r"[\W_]", "", code.upper().translate(_MISREAD)))


def digest_of(secret: str) -> str:
    """What is stored in place of a token, so that a copy of the file seats nobody."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
