"""Putting bots on a ladder, and taking them off."""

from itertools import chain, islice

from django.db import transaction
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues.access import require_organiser
from leagues.jobs import update_standings
from leagues.ladder.closing import close_if_due
from leagues.ladder.pairings import contender_for
from leagues.ladder.restarting import restart_table, start_climbs
from leagues.ladder.tables import table_of, waiting_entries
from leagues.models import Entry, League, Membership
from leagues.quotas import LEAGUE_ENTRIES, SUMMIT_ENTRIES
from leagues.services.departures import delete_entries
from robots.engine import HOUSE_BOTS, RULES_VERSION, Weight, built_in_twin
from tablebots.accounts import quotas
from tablebots.accounts.models import User
from tablebots.bots.models import Bot, BotVersion
from tablebots.bots.seed import house_versions
from tablebots.kit import rows
from tablebots.kit.given_names import built_in_name
from tablebots.kit.refusals import Refusal
from tablebots.kit.wording import say


@transaction.atomic
def enter_league(*, league: League, version: BotVersion, player: User, replacing: Entry | None = None) -> Entry:
    """Put a version on the ladder, in place of that bot's earlier one. Entering a public league joins it.

    `replacing` is an entry of another of the player's bots, which is withdrawn to make room.
    """
    quotas.lock_account(player)
    rows.locked(Bot.objects.filter(pk=version.bot_id, owner=player, owner__is_active=True))
    league.lock()
    membership = _membership(league, player)
    entry = league.entries.filter(bot=version.bot_id).first()
    if entry and entry.version_id == version.pk:
        return entry
    _require_fit(league, version)
    _require_unfrozen(league)
    if close_if_due(league).is_closing:
        raise Refusal(_("The season is just ending. Try again in a moment."), code="season-closing", status=409)
    _require_own_work(league, version)
    quotas.NEW_ENTRIES.spend(player)
    contender = contender_for(version)
    if entry is None:
        if replacing:
            delete_entries(entries=membership.entries.filter(pk=replacing.pk))
        _require_a_free_place(league, membership)
        _make_room(league)
        alias = league.kept_aliases.filter(bot=version.bot_id).take()
        entry = Entry(league=league, membership=membership, bot_id=version.bot_id, alias=alias)
    entry.version, entry.contender, entry.entered_at = version, contender, timezone.now()
    entry.save()
    if league.is_summit:
        start_climbs(league.entries.filter(pk=entry.pk))
    update_standings.request(league.pk)
    return entry


@transaction.atomic
def withdraw_entry(*, entry: Entry) -> None:
    """Its owner takes a bot off the ladder."""
    entry.league.lock()
    _require_unfrozen(entry.league)
    remove_entry(entry=entry)


def take_off(*, entry: Entry, by: User) -> None:
    """Withdraw one's own entry, or remove any as an organiser."""
    if entry.bot.owner_id == by.pk and not entry.league.is_organiser(by):
        withdraw_entry(entry=entry)
    else:
        require_organiser(entry.league, by)
        remove_entry(entry=entry)


@transaction.atomic
def remove_entry(*, entry: Entry) -> None:
    """An organiser takes a bot off the ladder, frozen or not."""
    if entry.is_house:
        raise Refusal(_("Turn the house bots off in the league's settings."), code="house-bot", status=409)
    entry.league.lock()
    close_if_due(entry.league)
    delete_entries(entries=Entry.objects.filter(pk=entry.pk))


@transaction.atomic
def withdraw_all(*, player: User) -> None:
    """Take a suspended player's bots off every ladder."""
    delete_entries(entries=Entry.objects.owned_by(player))


def ranked_entries(league: League, *, most: int | None = None, weight: Weight = Weight.HEAVY) -> list[Entry]:
    """Entries up to a weight, best first, with versions and names at hand. Those with no rank yet come last."""
    entries = league.entries.exclude(bot__owner__is_active=False).with_names().select_related("version")
    ranked = [row.pk for row in table_of(league, weight)[:most]]
    by_id = entries.in_bulk(ranked)
    waiting = entries.filter(pk__in=waiting_entries(league)).order_by("created_at", "pk")
    in_order = chain((by_id[pk] for pk in ranked if pk in by_id), (entry for entry in waiting if entry.pk not in by_id))
    # A row may still be that of an earlier, lighter version.
    return list(islice((entry for entry in in_order if card_count(entry.version) <= weight.most_cards), most))


@transaction.atomic
def rebuild_standings(*, league: League) -> None:
    """Throw the table away, and have it summed again from the pairings under today's rules."""
    league.lock()
    for entry in league.entries.exclude(contender__rules_version=RULES_VERSION).select_related("version"):
        Entry.objects.filter(pk=entry.pk).update(contender=contender_for(entry.version))
    restart_table(league)
    update_standings.request(league.pk)


def seat_house_bots(league: League) -> None:
    """Enter or remove the house bots, as the league's setting says. Needs the league's lock."""
    seated = league.entries.filter(membership=None)
    if not league.house_bots:
        delete_entries(entries=seated)
    elif missing := [version for version in house_versions() if not seated.filter(bot=version.bot).exists()]:
        entry_cap(league).check(league.entries.count() + len(missing))
        for version in missing:
            league.entries.create(bot=version.bot, version=version, contender=contender_for(version))
        if league.is_summit:
            start_climbs(seated.filter(climb=None))
        update_standings.request(league.pk)


def card_count(version: BotVersion) -> int:
    """Number cards are not counted."""
    return sum(1 for _card in version.program.walk())


def _membership(league: League, player: User) -> Membership:
    if membership := league.memberships.filter(user=player).first():
        return membership
    if player.is_pupil or not league.is_public:
        raise Http404
    return admit(league, player)


def admit(league: League, player: User) -> Membership:
    """Needs the league's lock."""
    if league.blocked.filter(pk=player.pk).exists():
        raise Refusal(_("An organiser has removed you from this league."), code="blocked", status=403)
    alias = league.kept_aliases.filter(player=player, bot=None).take()
    return league.memberships.get_or_create(user=player, defaults={"alias": alias})[0]


def _require_fit(league: League, version: BotVersion) -> None:
    if version.status != BotVersion.Status.OK:
        messages = {
            "reading": _("This photo is still being read. Wait a moment."),
            "unsure": _("Check this version against your cards and confirm it first."),
            "rejected": _("This photo could not be read. Take another."),
        }
        raise Refusal(messages[version.status], code=f"version-{version.status}", status=409, field="version")
    if league.card_limit and (cards := card_count(version)) > league.card_limit:
        message = ngettext(
            "This bot has %(cards)d card, and this league allows %(limit)d. Make it smaller.",
            "This bot has %(cards)d cards, and this league allows %(limit)d. Make it smaller.",
            cards,
        )
        raise Refusal(message % {"cards": cards, "limit": league.card_limit}, code="too-many-cards", field="version")


def _require_own_work(league: League, version: BotVersion) -> None:
    if league.is_summit and (twin := built_in_twin(version.program)):
        raise Refusal(twin_message(twin), code="built-in-bot", status=409, field="version")


def twin_message(name: str) -> str:
    message = _(
        "This bot fights just like %(name)s, which comes with the game. "
        "Change a card to give it an idea of your own, and then enter it."
    )
    return message % {"name": say(built_in_name(name))}


def _require_unfrozen(league: League) -> None:
    if league.frozen:
        raise Refusal(_("The organiser has frozen this league's entries."), code="frozen", status=409)


def _require_a_free_place(league: League, membership: Membership) -> None:
    if membership.entries.count() >= league.entries_per_player:
        message = ngettext(
            "You can have %(limit)d bot in this league. Withdraw it to make room.",
            "You can have %(limit)d bots in this league. Withdraw one to make room.",
            league.entries_per_player,
        )
        raise Refusal(message % {"limit": league.entries_per_player}, code="too-many-entries", status=409)


def entry_cap(league: League) -> quotas.Cap:
    """Scoring against everyone grows with the square of the entries, so it takes far fewer."""
    return SUMMIT_ENTRIES if league.is_summit and not league.next_scoring else LEAGUE_ENTRIES


def _make_room(league: League) -> None:
    """A full built-in league retires its lowest entry, but never a house bot. Another league refuses."""
    cap, count = entry_cap(league), league.entries.count()
    if (excess := count + 1 - cap.limit) > 0 and league.is_built_in:
        table = table_of(league)
        bottom = table[max(0, len(table) - excess - len(HOUSE_BOTS)) :]
        lowest = [row.pk for row in bottom if not row.entry.is_house][-excess:]
        delete_entries(entries=Entry.objects.filter(pk__in=lowest))
        count = league.entries.count()
    cap.check(count + 1)
