"""Reads settings from the environment. A wrong value stops the site with one line that names its variable."""

import email.utils
import ipaddress
import logging
import os
import re
import zoneinfo
from collections.abc import Callable
from email.errors import HeaderParseError
from email.headerregistry import Address
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from environ import Env

Value = TypeVar("Value")


class SettingError(Exception):
    """Not Django's ImproperlyConfigured, which `manage` hides until a later, puzzling error."""

    def __init__(self, name: str, advice: str) -> None:
        # The value is not quoted, since it may hold a password.
        super().__init__(f"{name} can't be used: {advice}.")


class _WrongError(ValueError):
    pass


def text(name: str, default: str = "") -> str:
    """An empty variable counts as unset, since that is how Compose passes on one that is."""
    return os.environ.get(name, "").strip() or default


def read(name: str, parse: Callable[[str], Value], default: Value) -> Value:
    try:
        return parse(text(name)) if text(name) else default
    except _WrongError as error:
        raise SettingError(name, str(error)) from None
    except ValueError:
        raise SettingError(name, "it is malformed. In a password, write / as %2F, # as %23 and ? as %3F") from None


def yes_or_no(value: str) -> bool:
    yes, no = ("yes", "true", "on", "1"), ("no", "false", "off", "0")
    _require(value.lower() in yes + no, "write yes or no")
    return value.lower() in yes


def limits(value: str) -> dict[str, int]:
    pairs = [re.fullmatch(r"\s*([\w-]+)\s*=\s*(\d+)\s*", pair) for pair in re.split("[,;]", value) if pair.strip()]
    _require(all(pairs), "write it like bots=50,uploads=100")
    return {pair[1].lower().replace("_", "-"): int(pair[2]) for pair in pairs if pair}


def time_zone(value: str) -> str:
    known = {name.lower(): name for name in zoneinfo.available_timezones()}
    _require(value.lower() in known, "name a time zone such as Europe/London")
    return known[value.lower()]


def log_level(value: str) -> str:
    _require(value.upper() in logging.getLevelNamesMapping(), "choose debug, info, warning or error")
    return value.upper()


def origin(value: str) -> str:
    """The site's address as a browser writes it in an Origin header."""
    url = urlsplit(value.lower().rstrip("/"))
    whole = url.geturl() == f"{url.scheme}://{url.netloc}" and url.hostname and not url.username
    _require(url.scheme in ("http", "https") and whole, "write it like https://bots.example.org, without a path")
    usual_port = url.port == {"http": 80, "https": 443}[url.scheme]
    return f"{url.scheme}://{url.netloc.rpartition(':')[0] if usual_port else url.netloc}"


def proxy(value: str) -> str:
    try:
        return value if value == "*" else str(ipaddress.ip_address(value))
    except ValueError:
        raise _WrongError("give the proxy's IP address, or * if nothing else can reach the site") from None


def postgresql(value: str) -> dict[str, Any]:
    advice = "write it like postgresql://USER:PASSWORD@HOST/DATABASE"
    _require(urlsplit(value).scheme in ("postgres", "postgresql"), advice)
    database: dict[str, Any] = Env.db_url_config(value)
    _require(database["NAME"], advice)
    database["OPTIONS"] = {"connect_timeout": 5, **database.get("OPTIONS", {})}
    return database


def redis(value: str) -> str:
    """Unless the URL says otherwise, `rediss` checks the certificate. Left to itself, Kombu checks nothing."""
    url = urlsplit(value)
    _require(url.scheme in ("redis", "rediss") and url.hostname and url.port != 0, "write it like redis://HOST:6379/0")
    if url.scheme == "redis":
        return value
    options = dict(parse_qsl(url.query))
    # Kombu takes a word that it doesn't know for "none", and redis-py knows only these spellings.
    check = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    _require(check in ("required", "optional", "none"), "write ssl_cert_reqs=required, or leave it out")
    check_name = check != "none" and yes_or_no(options.get("ssl_check_hostname", "yes"))
    for name in options.keys() & {"ssl_ca_certs", "ssl_certfile", "ssl_keyfile"}:
        _require(Path(options[name]).is_file(), f"{name} names no file")
        options[name] = str(Path(options[name]).resolve())  # Workers run in another folder.
    options |= {"ssl_cert_reqs": check, "ssl_check_hostname": str(check_name).lower()}
    return url._replace(query=urlencode(options)).geturl()


def mail_server(value: str) -> dict[str, Any]:
    ports = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465, "filemail": None}
    url = urlsplit(value)
    complete = url.scheme in ports and (url.hostname or url.scheme == "filemail")
    _require(complete, "write it like smtp+tls://USER:PASSWORD@HOST:587, or with smtp+ssl or smtp")
    backend = None if url.scheme == "filemail" else "tablebots.accounts.mail.Backend"
    return {**Env.email_url_config(value, backend), "EMAIL_PORT": url.port or ports[url.scheme]}


def mail_sender(value: str) -> str:
    """The name is quoted here, as a comma in it would start a second sender."""
    advice = "write it like robots@example.org, or Robot Club <robots@example.org>"
    parts = re.fullmatch(r"(?P<name>.*?)\s*<\s*(?P<address>[^<>]+?)\s*>", value)
    name, address = (email.utils.unquote(parts["name"]), parts["address"]) if parts else ("", value)
    mailbox, _, domain = address.rpartition("@")
    try:
        return str(Address(name, addr_spec=f"{mailbox}@{domain.encode('idna').decode()}"))
    except (ValueError, IndexError, AttributeError, HeaderParseError):  # The parser has raised each of them.
        raise _WrongError(advice) from None


def s3_store(value: str) -> dict[str, Any]:
    """The keys and the server are always spelled out, so the client never goes looking for others."""
    url = urlsplit(value)
    bucket, _, folder = url.path.strip("/").partition("/")
    complete = url.scheme in ("http", "https") and url.username and url.password and url.port != 0 and bucket
    _require(complete, "write it like https://KEY:SECRET@HOST/BUCKET")
    _require(find_spec("storages") and find_spec("boto3"), 'install the s3 extra first, with pip install ".[s3]"')
    options = {
        "endpoint_url": f"{url.scheme}://{url.netloc.rpartition('@')[2]}",
        "access_key": unquote(url.username or ""),
        "secret_key": unquote(url.password or ""),
        "bucket_name": bucket,
        "location": folder,
        "region_name": dict(parse_qsl(url.query)).get("region", "us-east-1"),
    }
    return {"BACKEND": "tablebots.site.operations.s3.PhotoBucket", "OPTIONS": options}


def _require(condition: object, advice: str) -> None:
    if not condition:
        raise _WrongError(advice)
