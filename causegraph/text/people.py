"""The stand-in people of the story-like data sets. Who acts there says nothing about cause and effect."""

import re

_NAMES = """aaron abby adam addison alan albert alex alice allie allison amanda amber amy andrew andy angela ann anna
    anne annie anthony ashley aubrey austin bailey barbara barry becky ben beth betty billy bobby brad brandon brenda
    brian bruce cameron carl carla carlos carly caroline carrie carson casey cathy charles charlie chris christina cindy
    claire craig dan dana daniel danny dave david debbie denise diana diane donald donna doug dylan ed eddie edward
    elizabeth ella ellen emily emma eric erica erin ethan eva evan fred gary george gina greg hank hannah harold harry
    heather helen henry howard ian ivan jackie jackson jacob jake james jamie jan jane janet janice jason jay jean
    jeff jen jenna jennifer jenny jeremy jerry jess jesse jessica jessie jessy jill jim jimmy joan joe joey john johnny
    jon jonathan jordan jose joseph josh juan judy julia julie justin kai kara karen kate katie kay kayla keith kelly
    ken kendall kevin kim kyle larry laura lauren lee leo leslie linda lisa liz louis lucy luke lynn maggie marcus
    maria marie mario martha martin mary matt matthew megan melissa mia michael michelle mike molly morgan nancy
    natalie nathan neil nicole nina olivia oscar pam patrick paul paula pete peter phil philip quinn rachel ralph randy
    rebecca remy richard rick riley rita robert roger ron roy ryan sally sam samantha sandra sara sarah sasha scott
    sean sharon shawn shelly simon skylar sophia sophie stacy stan stephanie stephen steve steven susan susie suzy
    sydney tammy tara taylor ted terry thomas tiffany tim timmy tina toby todd tom tommy tony tracy travis tyler
    vanessa victor victoria walter wendy william zach zoe"""
# Also ordinary words, so only with a capital.
_WORDS = "Ash Bill Bob Carol Dawn Don Frank Grace Holly Jack Joy Lily Mark Max Nick Pat Ray Rob Robin Rose Sandy Sue"
_PEOPLE = frozenset([*_NAMES.split(), *_WORDS.split(), "johns", "toms"])  # ATOMIC drops some apostrophes
_WORD = re.compile(r"[A-Za-z]+")


def without_people(text: str) -> str:
    """
    >>> without_people("Ash gave john's bill to Mary")
    "someone gave someone's bill to someone"
    """
    return _WORD.sub(lambda word: "someone" if word[0] in _PEOPLE or word[0].lower() in _PEOPLE else word[0], text)
