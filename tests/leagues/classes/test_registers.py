"""Registers as schools' programs write them, and lists as teachers type them."""

import pytest

from leagues.classes.roster import read_roster

FIRST_NAMES = ["Zoë", "Ben", "Mary Jane"]
WHOLE_NAMES = ["Zoë Abel", "Ben Cole", "Mary Jane Dunn"]

EXPORTS = {
    "google-classroom": """Last Name,First Name,Email Address,Overall Grade,Quiz 1
Date,,,,12 Sep 2025
Points,,,,10
Class average,,,80%,8
Abel,Zoë,za@school.example,90%,9
Cole,Ben,bc@school.example,,
Dunn,Mary Jane,md@school.example,70%,7""",
    "google-admin": """First Name [Required],Last Name [Required],Email Address [Required],Org Unit Path [Required]
Zoë,Abel,za@school.example,/Pupils
Ben,Cole,bc@school.example,/Pupils
Mary Jane,Dunn,md@school.example,/Pupils""",
    "google-forms": """Timestamp,Parent's first name,What is your child's first name?,Favourite robot
9/1/2025 10:00:01,Pat,Zoë,Wall-E
9/1/2025 10:02:11,Lee,Ben,Baymax
9/1/2025 10:07:41,Kim,Mary Jane,Eve""",
    "canvas-in-german": """Student,ID,SIS User ID,Section,Test 1 (55)
,,,,Manuelle Veröffentlichung
    Mögliche Punkte,,,,10.00
"Abel, Zoë",1,s1,7B,9
"Cole, Ben",2,s2,7B,
"Dunn, Mary Jane",3,s3,7B,7""",
    "moodle": """"First name","Last name","ID number",Institution,"Email address",Roles
Pat,Smith,,Oak School,ps@school.example,"Non-editing teacher"
Zoë,Abel,,Oak School,za@school.example,Student
Ben,Cole,,Oak School,bc@school.example,Student
"Mary Jane",Dunn,,Oak School,md@school.example,Student""",
    "moodle-upload": """username,password,lastname,firstname,email
zabel,plum,Abel,Zoë,za@school.example
bcole,oak,Cole,Ben,bc@school.example
mdunn,fir,Dunn,Mary Jane,md@school.example""",
    "oneroster": """sourcedId,role,username,familyName,middleName,givenName
a1,student,zabel,Abel,Rose,Zoë
a2,student,bcole,Cole,Tom,Ben
a3,student,mdunn,Dunn,Ann,Mary Jane""",
    "sims": """Oak Primary School,,,
Registration Group: 7B,Tutor: Mrs Smith,,
,,,
Preferred Surname,Preferred Forename,Gender,DOB
Abel,Zoë,F,01/02/2014
Cole,Ben,M,02/03/2014
Dunn,Mary Jane,F,03/04/2014
Males: 1,Females: 2,Total: 3,""",
    "sims-one-column": "Surname Forename\tReg\nABEL Zoë\t7B\nCOLE Ben\t7B\nDUNN Mary Jane\t7B",
    "powerschool": 'Student_Number,LastFirst,Grade_Level\n1,"Abel, Zoë",5\n2,"Cole, Ben",5\n3,"Dunn, Mary Jane",5',
    "some-nicknames": "Surname,Forename,Known as\nAbel,Zoë,\nCole,Benjamin,Ben\nDunn,Mary,Mary Jane",
    "facts-above": "Class,7B\nTeacher,Mrs Smith\nSurname,Forename\nAbel,Zoë\nCole,Ben\nDunn,Mary Jane",
    "german": """Klassenliste 7b, Schuljahr 2025/26
Nr.;Name;Vorname;Geburtsdatum;Note
1;Abel;Zoë;01.02.2014;1,5
2;Cole;Ben;02.03.2014;2,0
3;Dunn;Mary Jane;03.04.2014;1,0
Stand: Montag, 1.9.2025""",
    "german-one-column": "Name, Vorname\nAbel, Zoë\nCole, Ben\nDunn, Mary Jane",
    "german-pupils": "Schüler/in;Klasse\nAbel, Zoë;7b\nCole, Ben;7b\nDunn, Mary Jane;7b",
    "untis": "name\tlongName\tforeName\nAbeZ\tAbel\tZoë\nColB\tCole\tBen\nDunM\tDunn\tMary Jane",
    "french": "Nom;Prénom;Né(e) le\nABEL;Zoë;01/02/2014\nCOLE;Ben;02/03/2014\nLE GALL;Mary Jane;03/04/2014",
    "pronote": "Élèves;Né(e) le;Sexe\nABEL Zoë;01/02/2014;F\nD'ARCY Ben;02/03/2014;G\nLE GALL Mary Jane;03/04/2014;F",
    "french-list": "Liste des élèves de CM2\nMme Martin\nABEL Zoë\nCOLE Ben\nLE GALL Mary Jane\nEffectif : 3",
    "spanish": "Nº;Primer apellido;Segundo apellido;Nombre\n1;Abel;Gil;Zoë\n2;Cole;Paz;Ben\n3;Dunn;Ríos;Mary Jane",
    "seneca": '"Alumno/a","Unidad"\n"Abel Gil, Zoë","1º A"\n"de la Paz, Ben","1º A"\n"Dunn Ríos, Mary Jane","1º A"',
    "spanish-list": "Apellidos y nombre\n1. Abel Gil, Zoë\n2. de la Paz, Ben\n3. Dunn Ríos, Mary Jane",
    "italian": "Cognome;Nome;Classe\nAbel;Zoë;2A\nCole;Ben;2A\nDunn;Mary Jane;2A",
    "dutch": "Achternaam;Tussenvoegsel;Roepnaam\nAbel;van;Zoë\nCole;de;Ben\nDunn;ter;Mary Jane",
    "unknown-language": "Tanuló;Osztály\nZoë;7\nBen;7\nMary Jane;8",
    "capitals-and-no-heading": "ABEL\tZoë\nCOLE\tBen\nDUNN\tMary Jane",
    "roles-and-no-heading": "Zoë,Student\nBen,Student\nMary Jane,Student",
    "lined-up": "Surname    Forename     Reg\n-------    --------     ---\nAbel       Zoë          7B\n"
    "Cole       Ben          7B\nDunn       Mary Jane    7B\nPage 1 of 1",
    "markdown": "# Robot club\n\n| # | **Name** |\n|:-:|:--|\n| 1 | Zoë |\n| 2 | Ben |\n| 3 | **Mary Jane** |",
    "outlook": "Abel, Zoë <za@school.example>; Cole, Ben <bc@school.example>; Dunn, Mary Jane <md@school.example>",
    "surname-first": "Abel, Zoë\nCole, Ben\nDunn, Mary Jane",
    "surname-first-and-class": "Class 7B\nAbel, Zoë, 7B\nCole, Ben, 7B\nDunn, Mary Jane, 7B",
    "surname-first-on-a-line": "Abel, Zoë; Cole, Ben; Dunn, Mary Jane",
    "word-letters": "Robotics\na) Zoë\nb) Ben\nc) Mary Jane",
    "numbered-among-as-many-labels": "Class 7B\nMr Jones\n\n1. Zoë\n2. Ben\n3. Mary Jane\n\nTotal: 3",
    "word-capitals": "A. Zoë\nB. Ben\nC. Mary Jane",
    "word-roman": "i.\tZoë\nii.\tBen\niii.\tMary Jane",
    "word-roman-capitals": "I. Zoë\nII. Ben\nIII. Mary Jane",
    "word-bullets": "Our robot club\n\uf0b7\tZoë\n\uf0b7\tBen\no\tMary Jane",
    "word-without-its-first-number": "Zoë\n2. Ben\n3. Mary Jane",
    "word-soft-breaks": "Zoë\vBen\vMary Jane",
    "check-list": "- [x] Zoë\n- [ ] Ben\n- [ ] Mary Jane",
    "title": "Year 5 Robotics\nZoë\nBen\nMary Jane",
    "title-set-apart": "Robot Wizards\n\nZoë\nBen\nMary Jane",
    "groups": "Table 1:\nZoë\nBen\n\nTable 2:\nMary Jane\n3 pupils",
    "groups-on-lines": "Red: Zoë, Ben\nBlue: Mary Jane,",
    "sentence": "Pupils: Zoë, Ben and Mary Jane.",
    "from-a-chat": "```csv\nName,Class\nZoë,7B\nBen,7B\nMary Jane,7B\n```",
    "wrapped-on-a-web-page": "Zoë,\xa0Ben,\nMary\xa0Jane",
    "commas-left-unquoted": "Name,Class\nAbel, Zoë,7B\nCole, Ben,7B\nDunn, Mary Jane,7B",
    "abbreviated": "LNAME,FNAME,GR\nAbel,Zoë,5\nCole,Ben,5\nDunn,Mary Jane,5",
    "with-their-teams": "Name,Team\nZoë,Red\nBen,Blue\nMary Jane,Red",
    "one-nickname": "Forename,Preferred name\nZoë,\nBenjamin,Ben\nMary Jane,",
    "one-absent": "Name\tMon\tTue\nZoë\t/\t/\nBen\t/\tN\nMary Jane\t\t",
    "with-remarks": "Zoë, girl\nBen, boy\nMary Jane, girl",
    "with-their-class": "Abel, Zoë (7B)\nCole, Ben (7B)\nDunn, Mary Jane (7C)",
    "with-addresses": "Zoë za@school.example\nBen (bc@school.example)\nMary Jane md@school.example",
    "forwarded": "From: Pat <ps@school.example>\nTo: Abel, Zoë <za@school.example>; Ben\n"
    "Cc: Mary\n Jane <md@school.example>",
    "dated": "Monday 3 March\nZoë\nBen\nMary Jane",
    "ragged": "Zoë, Ben\nMary Jane",
    "values-like-headings": "Name,Type,Who\nZoë,Student,Mother\nBen,Student,Father\nMary Jane,Student,Mother",
    "roles-first": "Type,Name,Who\nStudent,Zoë,Mother\nStudent,Ben,Father\nStudent,Mary Jane,Mother",
    "wrapped": "Zoë, Ben,\nMary Jane",
}
WITH_WHOLE_NAMES = {
    "teams": """1. Summary
Meeting title\tRobot club
Attended participants\t4
Start time\t9/01/25, 10:00:00 AM

2. Participants
Name\tFirst Join\tLast Leave\tEmail\tRole
Pat Smith\t9/01/25, 10:00:00 AM\t9/01/25, 10:45:00 AM\tps@school.example\tOrganizer
Zoë Abel\t9/01/25, 10:01:00 AM\t9/01/25, 10:45:00 AM\tza@school.example\tAttendee
Ben Cole\t9/01/25, 10:02:00 AM\t9/01/25, 10:45:00 AM\tbc@school.example\tAttendee
Mary Jane Dunn\t9/01/25, 10:03:00 AM\t9/01/25, 10:45:00 AM\tmd@school.example\tAttendee

3. In-Meeting Activities
Name\tJoin Time\tLeave Time\tEmail\tRole
Zoë Abel\t9/01/25, 10:01:00 AM\t9/01/25, 10:45:00 AM\tza@school.example\tAttendee""",
    "teams-comings-and-goings": "Full Name\tUser Action\nZoë Abel\tJoined\nBen Cole\tJoined\nZoë Abel\tLeft\n"
    "Mary Jane Dunn\tJoined",
    "gmail": 'To: Zoë Abel <za@school.example>, office@school.example, "Ben Cole" <bc@school.example>,\n'
    "Mary Jane Dunn <md@school.example>",
    "classroom-people": "Teachers\nMs Smith\nStudents\n3 students\nZoë Abel\nBen Cole\nMary Jane Dunn",
}


@pytest.mark.parametrize("kind", EXPORTS)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_register_gives_its_pupils_first_names_and_a_reason_for_every_other_row(kind, ending):
    roster = read_roster(EXPORTS[kind].replace("\n", ending) + ending)
    assert roster.names == FIRST_NAMES
    assert all(line.note for line in roster.lines if not line.wanted)
    assert len(roster.lines) >= sum(any(map(str.isalnum, line)) for line in EXPORTS[kind].splitlines())


@pytest.mark.parametrize("kind", WITH_WHOLE_NAMES)
def test_whole_names_stay_whole_until_the_teacher_says_which_word_comes_first(kind):
    roster = read_roster(WITH_WHOLE_NAMES[kind])
    assert roster.names == WHOLE_NAMES
    assert roster.parts == [("", "Zoë Abel, Ben Cole…"), ("first", "Zoë, Ben…"), ("last", "Abel, Cole…")]
    assert read_roster(WITH_WHOLE_NAMES[kind], part="first").names == ["Zoë", "Ben", "Mary"]


@pytest.mark.parametrize("heading", ["Surname Forename", "Nom Prénom", "Фамилия Имя"])
def test_a_heading_can_say_that_the_surname_comes_first(heading):
    assert read_roster(f"{heading}\nAbel Zoë\nCole Ben").names == ["Zoë", "Ben"]


def test_the_first_name_can_be_the_second_word():
    assert read_roster("№;ФИО\n1;Иванова Анна Петровна\n2;Петров Борис Ильич").names == ["Анна", "Борис"]
    assert read_roster("Иванова Анна Петровна\nПетров Борис Ильич", part="second").names == ["Анна", "Борис"]


def test_a_shortened_name_says_so_and_can_be_had_whole():
    assert "shortened" in read_roster(EXPORTS["pronote"]).notes[0]
    assert "a surname and then a first name" in read_roster(EXPORTS["surname-first"]).notes[0]
    assert read_roster(EXPORTS["pronote"], part="whole").names[0] == "ABEL Zoë"


def test_namesakes_get_their_surnames_initials():
    roster = read_roster("Surname,Forename\nAbel,Sam\nCole,Sam\nCook,Sam\nDunn,Ada")
    assert roster.names == ["Sam A", "Sam C", "Sam C 2", "Ada"]


def test_what_could_not_be_an_account_is_unticked_with_its_reason():
    roster = read_roster(f"Ada\nben@school.example\n{'x' * 61}\nZo\ufffd\nHouse bot\nCleo")
    assert roster.names == ["Ada", "Cleo"]
    assert len({line.note for line in roster.lines if not line.wanted}) == 4


@pytest.mark.parametrize("other", ["Email,{}\nza@school.example,plum\nbc@school.example,oak", "ID,{}\n1,plum\n2,oak"])
@pytest.mark.parametrize("heading", ["Password", "Kennwort"])
def test_passwords_are_never_taken_for_names_unasked(other, heading):
    assert read_roster(other.format(heading)).take == "1"
