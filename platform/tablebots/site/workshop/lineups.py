"""The bots of a game, named by tickets that are safe in a link. A ticket is checked afresh on each visit.

A ticket is a built-in bot's name, `v.VERSION`, `d.DRAFT`, `c.CHALLENGE`, `a.ANSWER` or `e.ENTRY.NUMBER.SEAL`. The last
pins one version of an entry. Its seal shows that this version once stood on that ladder, so nobody can reach the
owner's others by counting. A new secret key ends such links.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode, urlsplit
from uuid import UUID

from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from leagues.challenges.access import visible_answer, visible_challenge
from leagues.challenges.links import editor_url
from leagues.challenges.sides import attacker, defender
from leagues.models import Entry
from robots.engine import BOSSES, GUARDS, HOUSE_BOTS, Program
from robots.engine.arena import MAX_ROBOTS
from tablebots.accounts.models import Maker
from tablebots.accounts.visitors import maker_of
from tablebots.bots.models import BotVersion
from tablebots.kit.given_names import built_in_name
from tablebots.kit.portraits import look_for, own_look
from tablebots.kit.refusals import Refusal
from tablebots.kit.rows import uuid_or_none
from tablebots.kit.story import told_apart
from tablebots.kit.wording import say
from tablebots.site.workshop.models import DRAFT_LIFE, Draft

PRACTICE_BOTS = HOUSE_BOTS | BOSSES
BUILT_IN_BOTS = PRACTICE_BOTS | GUARDS
EDITED = "edited"  # In place of a ticket, it keeps a seat for the bot that the editor will hand back.


@dataclass(frozen=True)
class Fighter:
    ticket: str
    name: str
    program: Program
    shown: bool
    """Whether the viewer may see its cards."""
    note: str = ""
    mine: bool = False
    edit_url: str = ""
    private: bool = False
    """Whether a link with this ticket lets others watch a bot that they otherwise couldn't."""
    page_url: str = ""
    """The version's own page, if it is the viewer's."""
    number: int | None = None
    """Which version of its bot it is."""
    look: str = ""


def version_ticket(version: BotVersion) -> str:
    return f"v.{version.pk.hex}"


def draft_ticket(draft: Draft) -> str:
    return f"d.{draft.pk.hex}"


def entry_ticket(entry: Entry, version: BotVersion) -> str:
    return f"e.{entry.pk.hex}.{version.number}.{_seal('entry', f'{entry.pk}:{version.pk}')}"


def _seal(kind: str, subject: object) -> str:
    return salted_hmac(f"workshop.{kind}-ticket", str(subject), algorithm="sha256").hexdigest()[:16]


def link(route: str, tickets: Sequence[str], *args: object, **more: object) -> str:
    query = urlencode({"bot": tickets} | {name: value for name, value in more.items() if value is not None}, True)
    return reverse(f"workshop:{route}", args=args) + (f"?{query}" if query else "")


def keeping_seat(tickets: Sequence[str], seat: int) -> str:
    """The editor's way back to a game, in which its bot takes this seat."""
    return link("simulator", [*tickets[:seat], EDITED, *tickets[seat + 1 :]])


def handed_back(address: str, ticket: str) -> str:
    """The page that sent a player to the editor, with `bot=TICKET` in the seat that it kept, or else at the end."""
    page = urlsplit(address)
    query = parse_qsl(page.query, keep_blank_values=True)
    seat = query.index(("bot", EDITED)) if ("bot", EDITED) in query else len(query)
    return page._replace(query=urlencode([*query[:seat], ("bot", ticket), *query[seat + 1 :]])).geturl()


def lineup(request: HttpRequest, tickets: Sequence[str]) -> list[Fighter]:
    if len(tickets) > MAX_ROBOTS:
        raise Refusal(_("At most %d bots fit in the arena.") % MAX_ROBOTS, code="too-many-robots")
    fighters = [fighter(request, ticket) for ticket in tickets]
    names = told_apart([_name_among(fighters, one) for one in fighters])
    return [replace(one, name=name) for one, name in zip(fighters, names, strict=True)]


def _name_among(fighters: Sequence[Fighter], one: Fighter) -> str:
    if one.number and any(other.name == one.name and other.number != one.number for other in fighters):
        return _("%(name)s v%(version)d") % {"name": say(one.name), "version": one.number}
    return one.name


def fighter(request: HttpRequest, ticket: str) -> Fighter:
    match ticket.split("."):
        case [name] if name in BUILT_IN_BOTS:
            edit_url = link("editor", [], house=name)
            return Fighter(name, built_in_name(name), BUILT_IN_BOTS[name], True, built_in_kind(name), edit_url=edit_url)
        case ["v", id]:
            return _from_version(request, uuid_or_none(id))
        case ["v", id, seal] if constant_time_compare(seal.encode(errors="replace"), _seal("version", id)):
            return _from_version(request, uuid_or_none(id), invited=True)
        case ["d", id]:
            return _from_draft(request, uuid_or_none(id))
        case ["c", id]:
            return _from_challenge(request, uuid_or_none(id))
        case ["a", id]:
            return _from_answer(request, uuid_or_none(id))
        case ["e", id]:
            entry = _entry(request, uuid_or_none(id))
            return _from_entry(request, entry, entry.version)
        case ["e", id, number, _] if number.isdecimal() and len(number) < 9:
            entry = _entry(request, uuid_or_none(id))
            version = entry.bot.versions.filter(number=int(number)).first()
            if version and constant_time_compare(ticket.encode(errors="replace"), entry_ticket(entry, version)):
                return _from_entry(request, entry, version)
    raise _unseen()


def built_in_kind(name: str) -> str:
    # Translators: A noun: a kind of built-in bot.
    return _("Guard") if name in GUARDS else _("Boss") if name in BOSSES else _("House bot")


def challenger(request: HttpRequest, rival_id: str) -> Entry | None:
    """The viewer's best entry on the same ladder as another player's."""
    rival = _entry(request, uuid_or_none(rival_id))
    if rival.bot.owner_id == request.user.pk:
        return None
    return Entry.objects.owned_by(request.user).filter(league=rival.league_id).best_first().first()


def _entry(request: HttpRequest, id: UUID | None) -> Entry:
    entries = Entry.objects.visible_to(request.user).with_names().select_related("version")
    if entry := entries.filter(pk__in=[id]).first():
        return entry
    raise _unseen()


def _from_entry(request: HttpRequest, entry: Entry, version: BotVersion) -> Fighter:
    shown = BotVersion.objects.visible_to(request.user).filter(pk=version.pk).exists()
    mine = request.user.is_authenticated and entry.bot.owner_id == request.user.pk
    note = entry.player_name
    if version.pk != entry.version_id:
        note = _("%(player)s, an earlier version") % {"player": say(note)}
    edit_url = link("editor", [], version=version.pk) if shown else ""
    page_url = version.get_absolute_url() if mine else ""
    ticket = entry_ticket(entry, version)
    return Fighter(
        ticket, entry.name, version.program, shown, note, mine, edit_url, False, page_url, version.number, entry.look
    )


def _from_version(request: HttpRequest, id: UUID | None, *, invited: bool = False) -> Fighter:
    version = BotVersion.objects.visible_to(request.user).select_related("bot").filter(pk__in=[id]).first()
    entries = Entry.objects.visible_to(request.user).with_names().select_related("version").filter(version__in=[id])
    entry = entries.order_by("-league__visibility", "created_at").first()  # A public ladder's, if there is one.
    if version is None:
        if entry:
            return _from_entry(request, entry, entry.version)
        if invited:
            return _from_invitation(id)
        raise _unseen()
    if version.status != BotVersion.Status.OK:
        message = _("That version has no checked program yet. Open it under My bots, and check it first.")
        raise Refusal(message, code=f"version-{version.status}", status=409)
    if entry and not version.published:
        return _from_entry(request, entry, version)  # So that the link works for the rest of the league too.
    mine = request.user.is_authenticated and version.bot.owner_id == request.user.pk
    private = version.bot.owner_id is not None and not version.published
    return Fighter(
        _invitation(version) if private else version_ticket(version),
        version.bot.name,
        version.program,
        shown=True,
        note=_("Version %d") % version.number,
        mine=mine,
        edit_url=link("editor", [], version=version.pk),
        private=private,
        page_url=version.get_absolute_url() if mine else "",
        number=version.number,
        look=own_look(version.bot.name, version.bot.look),
    )


def _invitation(version: BotVersion) -> str:
    return f"{version_ticket(version)}.{_seal('version', version.pk.hex)}"


def _from_invitation(id: UUID | None) -> Fighter:
    """A private bot, for someone who got its owner's link. As with a draft, they see nothing that anyone typed."""
    version = BotVersion.objects.filter(pk__in=[id], status=BotVersion.Status.OK, bot__owner__is_active=True).first()
    if version is None:
        raise _unseen()
    name, look = _("Secret bot %s") % version.pk.hex[:3].upper(), version.bot.look
    return Fighter(_invitation(version), name, version.program, shown=False, note=_("Shared with you"), look=look)


def _from_draft(request: HttpRequest, id: UUID | None) -> Fighter:
    draft = Draft.objects.live().exclude(digest="").filter(pk__in=[id]).first()
    if draft is None:
        message = _("This game can't be shown any more: the simulator keeps a photo's bot or a draft for %d days.")
        raise Refusal(message % DRAFT_LIFE.days, code="not-found", status=404)
    mine = Draft.objects.visible_to(maker_of(request)).filter(pk=draft.pk).exists()
    edit_url = link("editor", [], draft=draft.pk) if mine else ""
    name = _("%s (changed)") % draft.bot.name if mine and draft.bot else draft.name
    bot = draft.bot
    look = (own_look(bot.name, bot.look) or look_for(bot.name)) if bot else Maker(draft.owner, draft.visitor).look
    return Fighter(draft_ticket(draft), name, draft.program, mine, _("Not saved"), mine, edit_url, look=look)


def _from_challenge(request: HttpRequest, id: UUID | None) -> Fighter:
    challenge = visible_challenge(request, id)
    name, program, mine, look = defender(challenge, maker_of(request))
    edit_url = link("editor", [], version=challenge.version_id) if mine else ""
    return Fighter(challenge.ticket, name, program, mine, _("A challenge"), mine, edit_url, look=look)


def _from_answer(request: HttpRequest, id: UUID | None) -> Fighter:
    answer = visible_answer(request, id)
    name, program, mine, look = attacker(answer, maker_of(request))
    edit_url = editor_url(answer.challenge, answer=answer.pk) if mine else ""
    return Fighter(answer.ticket, name, program, mine, _("An answer"), mine, edit_url, look=look)


def _unseen() -> Refusal:
    message = _("This game can't be shown: one of its bots is private, was deleted, or has left its ladder.")
    return Refusal(message, code="not-found", status=404)
