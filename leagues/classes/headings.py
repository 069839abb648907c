"""What the words of a register mean: which column a heading names, and which words no pupil is called.

The patterns are in lower case, without accents.
"""

import re
import unicodedata
from enum import IntEnum

from leagues.classes.first_names import LAST_WORD, SECOND_WORD, WHOLE

LONGEST_HEADING = 80  # Characters.


class Holds(IntEnum):
    """What a column holds, the most fitting first. A first name says less about a child than a whole one."""

    NICKNAME = 0
    TEAM = 1
    FIRST_NAME = 2
    NAME = 3
    PERHAPS_A_NAME = 4  # "Chosen forename", but "Pet's name" too.
    USERNAME = 5
    SURNAME = 6
    UNKNOWN = 7
    NO_NAME = 8


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split()).replace('_', ' ?')})s?\b")


# An underscore is a space that may be missing. Each pattern gets what those before it have left of a heading.
_LABELS = """class classe clase klasse klas klasa turma класс year jahrgang schuljahr curso grade group gruppe groupe
    grupo school schule ecole college colegio course kurs section period term register roster attendance list liste
    club (?:klassen|kurs|namens|schuler|teilnehmer|anwesenheits)liste lista listado список teacher lehrer(?:in)?
    lehrkraft enseignante? professeur profesora? tutora? total gesamt summe anzahl effectif итого average durchschnitt
    moyenne promedio points_possible boys girls jungen madchen"""
_PASSWORDS = "password passwort kennwort mot_de_passe contrasena wachtwoord пароль"
_MEANINGS = [
    (Holds.USERNAME, _any_of("user_name login(?:_name)? benutzername identifiant (?:nombre_de_)?usuario логин")),
    (
        Holds.SURNAME,
        _any_of(
            """last_name sur_name family(?:_name)? lname last nachname familienname nom_de_famille apellido apelido
            sobrenome cognome? achternaam nazwisko prijmeni efternamn etternavn efternavn sukunimi soyadı? фамилия
            прізвище 姓"""
        ),
    ),
    (
        Holds.NICKNAME,
        _any_of(
            """nick_name alias known_as goes_by (?:preferred|chosen)(?:_first|_fore)?_name spitzname rufname pseudo
            surnom apodo roepnaam"""
        ),
    ),
    (Holds.TEAM, _any_of("team(?:_name)? equipe equipo")),
    (
        Holds.FIRST_NAME,
        _any_of(
            """first_name given(?:_name)? fname fore_name christian_name first vornamen? prenom nombre(?!_completo)
            voornaam imie jmeno fornamn fornavn etunimi adı имя ім_я 名"""
        ),
    ),
    (
        Holds.NAME,
        _any_of(
            """(?:full|display|student|pupil|schuler)?name namen nom nome nombre naam namn navn nimi pupil student
            child children learner player member participant attendee schuler(?:in|innen)? kind kinder teilnehmer
            eleve alumn[oa] estudiante alun[oa] alunn[oi] leerling uczen фио ученик 姓名 名前 氏名 이름 الاسم"""
        ),
    ),
    (
        Holds.NO_NAME,
        _any_of(
            f"""{_LABELS} id no nr number e_mail mail address correo courriel {_PASSWORDS}
            date dob geburtsdatum age gender sex geschlecht sexe role phone note middle parent guardian
            mother father contact page seite pagina"""
        ),
    ),
]
_FILLERS = _any_of(
    """s the of and or what is your our my legal preferred chosen full display official des der und in innen de del du l
    la el et d usuel usage complet completo y o a primer segundo e i"""
)
_LABEL = _any_of(_LABELS)
_PASSWORD = _any_of(_PASSWORDS)
_GROWN_UP = _any_of("mr mrs ms miss mx dr herr frau mme mlle madame monsieur sr sra")
_STAFF = _any_of(
    """(?:non_editing_|editing_|co_)?teacher owner organi[sz]er instructor staff lehrer(?:in)? lehrkraft
    trainer(?:_in)? besitzer organisator enseignante? professeur organisateur profesora? docente organizador"""
)
_TEST_ACCOUNT = re.compile(r"(test|demo|sample) (student|pupil|user)|(student|pupil|user) (test|demo|sample)")


def words_of(cell: str) -> str:
    """Its words, without case, accents, numbers, or what is in brackets."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\(.*\)", " ", cell[:LONGEST_HEADING])
    plain = "".join(c for c in unicodedata.normalize("NFKD", spaced.casefold()) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", plain)))


def holds(heading: str) -> Holds:
    meanings, is_known = _read(heading)
    found = set(meanings)
    if Holds.NO_NAME in found or not found:
        return Holds.NO_NAME if found else Holds.UNKNOWN
    if Holds.SURNAME in found:
        return Holds.NAME if Holds.FIRST_NAME in found else Holds.SURNAME
    if Holds.USERNAME in found:
        return Holds.USERNAME
    return min(found) if is_known else Holds.PERHAPS_A_NAME


def holds_passwords(heading: str) -> bool:
    return bool(_PASSWORD.search(words_of(heading)))


def is_heading(cell: str) -> bool:
    """Whether all its words are those of headings. With a number, as in “Team 1”, it may be a name."""
    meanings, is_known = _read(cell)
    return bool(meanings) and is_known and not re.search(r"\d", re.sub(r"\(.*\)", "", cell[:LONGEST_HEADING]))


def part_named_by(heading: str) -> str:
    """Which word is the first name, where a heading says so, as “Surname Forename” and “Nom Prénom” do."""
    if words_of(heading) in ("фио", "фамилия имя отчество"):
        return SECOND_WORD
    before = re.split(dict(_MEANINGS)[Holds.FIRST_NAME], words_of(heading), maxsplit=1)
    is_surname = holds(before[0]) == Holds.SURNAME or before[0].split()[:1] in (["name"], ["nom"])
    return LAST_WORD if len(before) > 1 and is_surname else WHOLE


def label_words(cell: str) -> set[str]:
    """Its words that belong to a title, a total or a grown-up, and not to a pupil's name."""
    words = words_of(cell)
    found = {*_LABEL.findall(words), *([words] if _TEST_ACCOUNT.fullmatch(words) else [])}
    if " " in words and (title := _GROWN_UP.match(words)):
        found.add(title[0])
    if re.search(r"\d", cell) and all(_read(cell)):  # "Page 1 of 2", "28 pupils"
        found.update(words.split())
    return found


def is_staff_role(cell: str) -> bool:
    return bool(_STAFF.fullmatch(words_of(cell)))


def _read(cell: str) -> tuple[list[Holds], bool]:
    """The meanings of its words, and whether it has no others."""
    left, meanings = words_of(cell), []
    for meaning, pattern in _MEANINGS:
        left, count = pattern.subn("", left)
        meanings += [meaning] * count
    return meanings, not _FILLERS.sub("", left).strip()
