"""First names that are common where the site's languages are spoken. A few in a column tell it from the surnames."""

import re
import unicodedata
from collections.abc import Iterable

_NAMES = """
aaron ada adam adele adrian adriana ahmed aisha aitana alba alejandro alex alexander alfie ali alice alicia alma alvaro
amelia amelie amir amy ana andrea andres anna anton antonio archie aria aurora ava axel ben benjamin bruno camila
camille carla carlos carmen charlie charlotte chloe clara claudia daisy daniel daniela david diego dylan elena eli elias
elijah elisa elise elizabeth ella ellie elsa emil emilia emily emma enzo eric erik ethan eva evelyn evie fatima felix
finn florence freddie freya frieda gabriel gabriela george grace greta hanna hannah harry henri henry hugo ibrahim ida
ines irene iris isaac isabel isabella isla ivan ivy jack jacob jade jakob javier jeanne jessica jimena joel johanna john
jonas jorge jose joseph joshua juan jules julia julian julie juliette kai lara laura layla lea lena leni leo leon leonie
liam lily lina lisa lola lotta lou louis louise luca lucas lucia lucy luis luisa lukas luke luna mael maja manon manuel
marco marcos maria marie mario marta martina mary mateo matilda matteo matthew max maximilian maya mia michael miguel
mila mohamed mohammed moritz muhammad nathan nico nicolas niklas nina noa noah nora oliver olivia omar oscar oskar pablo
paul paula pedro phoebe poppy rafael raphael romy rosie ruby ryan sacha sam samuel santiago sara sarah sebastian sergio
sofia sophia sophie theo tim tom valentina valeria victor victoria william yusuf zoe
"""
_COMMON = frozenset(_NAMES.split())


def count_first_names(cells: Iterable[str]) -> int:
    """How many begin with one, whatever its accents."""
    bare = (re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", cell.casefold())) for cell in cells)
    return sum(re.split("[ -]", cell)[0] in _COMMON for cell in bare)
