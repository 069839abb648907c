"""All of one player's data as a ZIP file. It holds nothing that the site's pages would hide from them."""

import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterable
from typing import IO, Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models.fields.files import FieldFile
from django.http import FileResponse, QueryDict
from django.utils import timezone, translation
from django.utils.text import slugify
from django.utils.translation import gettext as _

from leagues.challenges.models import Answer, Challenge
from leagues.challenges.winners import named, winning_answers
from leagues.models import Membership, Trophy
from leagues.teaching.exports import assignments_json, comments_json, misunderstandings_json, own_missions_json
from leagues.tournaments.models import Entrant
from tablebots.accounts.bans import bans_on
from tablebots.accounts.models import User
from tablebots.bots.models import Bot, BotVersion
from tablebots.kit.wording import worded
from tablebots.missions.exports import missions_json
from tablebots.party.exports import group_json
from tablebots.party.models import Group
from tablebots.site.privacy.quotas import DOWNLOADS
from tablebots.site.sending.models import KeptForm
from tablebots.site.sending.receipts import NOT_CONTENT
from tablebots.site.workshop import advice
from tablebots.site.workshop.models import Consultation

Json = dict[str, Any]


def export_response(user: User) -> FileResponse:
    DOWNLOADS.spend(user)
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    try:
        write_export(user, file)
    except BaseException:
        file.close()
        raise
    file.seek(0)
    name = f"tablebots-{timezone.localdate()}.zip"
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")


def write_export(user: User, file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        memberships = user.memberships.select_related("league").order_by("joined_at")
        data = {
            "account": _fields(
                user, "username nickname look muted language email is_pupil is_staff date_joined last_login"
            ),
            "tokens": [_fields(token, "name created_at used_at") for token in user.tokens.order_by("created_at")],
            "names_taken_down": [_fields(ban, "by_staff created_at") for ban in bans_on(user).order_by("pk")],
            "kept_aliases": [_fields(kept, "bot_id alias") for kept in user.kept_aliases.order_by("pk")],
            "bots": [_bot(archive, bot) for bot in user.bots.order_by("created_at")],
            "drafts": _drafts(archive, user),
            "missions": missions_json(user),
            "coach": [_consultation(asked, user) for asked in Consultation.objects.visible_to(user)],
            "challenges": [_challenge(row) for row in Challenge.objects.owned_by(user).order_by("created_at")],
            "answers": [_answer(answer) for answer in user.answers.order_by("created_at")],
            "kept_forms": [_kept_form(form) for form in user.kept_forms.order_by("kept_at")],
            "leagues": [_league(membership) for membership in memberships],
            "seasons": _seasons(user),
            "tournaments": _tournaments(user.entrants.select_related("tournament__league", "entry__bot"), user),
            "trophies": [_trophy(trophy) for trophy in user.trophies.newest_first()],
            "party_groups": [group_json(group) for group in Group.objects.visible_to(user)],
        }
        archive.writestr("data.json", json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1))
        about = _("data.json has everything. In bots/ are your photos, and each program as text that the site reads.")
        archive.writestr("README.txt", f"{about}\n")


def _fields(row: object, names: str) -> Json:
    return {name: getattr(row, name) for name in names.split()}


def _kept_form(form: KeptForm) -> Json:
    fields = {name: values for name, values in QueryDict(form.body).lists() if name not in NOT_CONTENT}
    return {**_fields(form, "action kept_at"), "fields": fields, "files": [file.name for file in form.files.all()]}


def _bot(archive: zipfile.ZipFile, bot: Bot) -> Json:
    # A typed name never becomes a path as it is, and two bots may share one.
    folder = f"bots/{slugify(bot.name, allow_unicode=True) or 'bot'}-{bot.pk.hex[:8]}"
    versions = [_version(archive, row, f"{folder}/v{row.number}") for row in bot.versions.order_by("number")]
    return {**_fields(bot, "id name look created_at"), "versions": versions}


def _version(archive: zipfile.ZipFile, version: BotVersion, stem: str) -> Json:
    if version.digest:
        archive.writestr(f"{stem}.txt", f"{version.program.to_text(translation).rstrip()}\n")
    return {
        **_fields(version, "id number status source via copied_from published dismissed created_at"),
        "problems": worded(version.problems),
        "program": version.program_json,
        "photo": _photo(archive, version.photo, f"{stem}.jpg"),
        "marked_photo": _photo(archive, version.marked_photo, f"{stem}-marked.jpg"),
    }


def _drafts(archive: zipfile.ZipFile, user: User) -> list[Json]:
    return [
        {
            **_fields(draft, "id status source made_at"),
            "problems": worded(draft.problems),
            "program": draft.program_json,
            "marked_photo": _photo(archive, draft.marked_photo, f"drafts/{draft.pk}.jpg"),
        }
        for draft in user.drafts.order_by("made_at")
    ]


def _consultation(asked: Consultation, user: User) -> Json:
    return {**_fields(asked, "version_id asked_at"), "advice": advice.in_full(asked, user)}


def _challenge(challenge: Challenge) -> Json:
    winners = named(winning_answers(challenge), owner=challenge.owner)
    beaten_by = [
        {"player_name": name, **_fields(answer, "win draw loss created_at")} for answer, name, _look in winners
    ]
    return {**_fields(challenge, "id version_id tries created_at ended_at"), "beaten_by": beaten_by}


def _answer(answer: Answer) -> Json:
    return {**_fields(answer, "id challenge_id bot_id win draw loss exact created_at"), "program": answer.program_json}


def _photo(archive: zipfile.ZipFile, photo: FieldFile, name: str) -> str | None:
    """Its name in the archive, if there is such a photo."""
    if not photo:
        return None
    stored = zipfile.ZipInfo(name, timezone.localtime().timetuple()[:6])  # A JPEG gets no smaller.
    stored.external_attr = 0o600 << 16
    try:
        source = photo.open("rb")
    except FileNotFoundError:
        return None  # It was deleted a moment ago.
    with source, archive.open(stored, "w") as target:
        shutil.copyfileobj(source, target)
    return name


def _league(membership: Membership) -> Json:
    entries = [
        {
            **_fields(entry, "id name version_id entered_at"),
            "standing": entry.place and _fields(entry.place, "rank score"),
        }
        for entry in membership.entries.in_full().order_by("created_at")
    ]
    return {
        **_fields(membership.league, "slug name"),
        **_fields(membership, "role alias joined_at"),
        "register_marks": sorted(membership.register_marks.values_list("mark", flat=True)),
        "entries": entries,
        "assignments": assignments_json(membership),
        "comments": comments_json(membership),
        "own_missions": own_missions_json(membership),
        "misunderstandings": misunderstandings_json(membership),
    }


def _trophy(trophy: Trophy) -> Json:
    return {**_fields(trophy, "place weight bot_name awarded_at"), "title": trophy.worded_title}


def _seasons(user: User) -> list[Json]:
    return [
        {"league": row.season.league.slug, "season": row.season.title, **_fields(row, "bot_name rank score")}
        for row in user.final_standings.select_related("season__league").order_by("pk")
    ]


def _tournaments(entrants: Iterable[Entrant], user: User) -> list[Json]:
    return [
        {
            **_fields(entrant.tournament, "id name format starts_at"),
            "league": entrant.tournament.league.slug,
            "bot_name": entrant.bot_name,
            "program": entrant.program_json,
            "rank": entrant.rank if entrant.tournament.shows_results_to(user) else None,
        }
        for entrant in sorted(entrants, key=lambda entrant: entrant.tournament.starts_at)
    ]
