"""Encryption. Each run of the host makes a certificate, and the teacher's key vouches for it."""

import hashlib
import secrets
import ssl
import tempfile
from datetime import datetime
from functools import cache
from pathlib import Path


def server_context() -> tuple[ssl.SSLContext, bytes]:
    """The context, and its certificate."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives import serialization as forms
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Gomoku Tutor")])
    dates = datetime(2000, 1, 1), datetime(2999, 1, 1)  # school clocks cannot be trusted
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
    certificate = (
        builder.not_valid_before(dates[0]).not_valid_after(dates[1]).sign(key, hashes.SHA256())
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    # `ssl` reads keys only from files, so this one is locked with a password that is never stored.
    password = secrets.token_hex().encode()
    locked = key.private_bytes(
        forms.Encoding.PEM, forms.PrivateFormat.PKCS8, forms.BestAvailableEncryption(password)
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "host.pem")
        path.write_bytes(locked + certificate.public_bytes(forms.Encoding.PEM))
        context.load_cert_chain(path, password=password)
    return context, certificate.public_bytes(forms.Encoding.DER)


@cache
def client_context() -> ssl.SSLContext:
    """No authority knows a classroom. `Connection.open` checks the teacher's signature instead."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def endorsed(certificate: bytes, lesson: str) -> bytes:
    """What the teacher's key signs."""
    return f"gomoku-tutor host {hashlib.sha256(certificate).hexdigest()} {lesson}".encode()
