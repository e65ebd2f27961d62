"""Whether a sentence of an instruction file gives a rule, or only describes."""

import re
import unicodedata

from gitlessons.wording.grammar.scanning import tokens_of
from gitlessons.wording.instruction_words import (
    ADVERBS,
    DETERMINERS,
    OBJECTS,
    ORDERS,
    ORDERS_OR_NOUNS,
    PREDICATES,
    SMALL_WORDS,
)

CODE = "<code>"
_CODE_SPAN = r"``.+?``|`[^`]+`"
_LINK = r"\[([^\[\]]*)\]\([^()]*\)"
# Where a new clause may start with an order.
_BREAK = r"[.!?;:]\s|\s[-\u2013]+\s|\u2014|\((?=use )|, so (?!that )"
_SENTENCE_END = r"[.!?;]\s"
_CONDITION = (
    r"(?i)\W*(?:when|whenever|if|for|before|prior to|after|in|on|to|while|unless|once|where|"
    r"during|inside|within|as|at|by|with|instead of|rather than|most importantly|since|because)\b"
)
_DUTIES = (
    r"\b(?:must|mustn't|should|shouldn't|shall|may not|ought to|(?:needs?|have|has) to)\b",
    r"\b(?:is|are) (?:\w+ly |always |not )?(?:required|mandatory|expected to|preferred)\b",
    r"\b(?:forbidden|prohibited|banned|disallowed|discouraged|off.limits)\b",
    r"\bnot (?:allowed|permitted)\b|<code> (?:is|are) (?:read.only|immutable|frozen)\b",
    r"\b(?:do not|don't|never) (?:\w+ly |ever |hand.)?(?:use|edit|modify|add|commit|run|change)\b",
    r"\bwe (?:always |\w+ly )?(?:never|don't|do not|prefer|avoid|follow|require)\b",
    r"\b(?:make sure|be sure|be careful|belongs? in|(?:go|goes) (?:in|into|under|through))\b",
    r"\bbefore (?:committing|pushing|merging|submitting|opening|(?:each|every|any|you) \w+)",
    r"\w require an? |^\W*preferred\b|<code> (?:required|only|preferred)\b",
    r"[^:] (?:run|use): <code>|\bonly (?:when|if) you\b|\bis only done\b|\byou (?:do not|don't)\b",
    r"\(not <code>\)|\bsee if\b|^(?!.*\b(?:is|are)\b).{0,60}, not \w+.{0,30}$",
    r"<code>,? (?:not|never|instead of|rather than|over) <code>",
    r"^\W*(?:when|if|for|before|after) .*\b(?:always|never) (?!\w+(?:ed|[^s]s)\b)",
    r"^\W*(?:before|after) [^:]{1,40}(?::| \u2192) <code>",
    r"\bcan (?:only be|\w+ only)\b|\. only the \w+",
    r"\bonly [-\u2013\u2014] no \w|\bno \w+ in production\b|\brequired (?:around|on|in) every\b",
    r"(?:^\W*|: )(?:all|every|each|any|new) .{0,60}\b(?:needs?|requires?|gets?|follows?|uses?)\b",
    r"^(?:\W*|[\w ]{1,30}: )(?:no|only|we use) (?!longer\b|need\b)",
    r"^(?!.*\b(?:is|are|uses)\b).*\b(?:rather than|instead of) <code>",
    r"\bunder no circumstances\b|\bnot yours to\b|\bhumans?.only\b|\bneed an? <code>",
    r"(?:[:;,.(\u2014] ?|\b(?:and|so) )"
    r"(?:never|always|avoid|prefer|do not|don't) (?!\w+(?:ed|[^s]s)\b)",
)
# These are facts too, but under most headings they are told so that new work keeps to them.
_CONVENTIONS = (
    r"\bmay (?:only |still )?be (?:used|added|left|omitted|skipped)\b|\byou can skip\b",
    r"\b(?:changes?|prs?|commits?|edits|work|fixes) (?:also )?(?:needs?|requires?)\b",
    r"^[^.:]{1,40}\bneeds? (?:an?|\w+ or \w+)\b|\((?:required|mandatory|preferred|never)\b",
    r"^\W*(?:[\w-]+ )?(?:naming|format|casing|style|convention|language|tone|pre-push)s?: ",
    r"^\W*for [^:,]{1,40} changes: <code>|\b(?:are|is) (?:named|prefixed|frozen)\b",
    r"^[^.:]{1,40}\bfollows? (?:the )?.{0,40}\b(?:format|conventions?|pattern|style)\b",
    r"\b(?:tests|specs|fixtures|migrations) (?:live|sit) (?:in|next|alongside|beside|under)\b",
    r"(?:\u2192|->|[;\u2014]) (?:also |then )?(?:update|use|run|add|do so)\b",
    r"^\W*(?:when|if|for) [^.,]{1,60} (?:use|run|add) <code>",
    r"\bpreferred (?:way|path|over)\b|\bnot recommended\b",
    r"(?:\. |\u2014 )no (?!longer\b|.*\bneed)[^.]{1,40}\.?$",
)
_SHOUTED = r"\b(?:NEVER|ALWAYS|MUST|DO NOT|ONLY|REQUIRED|MANDATORY)\b"
_HINTS = (
    r"(?i)\b(?:never|always|only|not|no|cannot|instead|rather|prefer\w*|requir\w+|needs?|we|you|"
    r"avoid\w*|convention\w*|important|expect\w*|generated|deprecated)\b|n't\b"
)
# How Japanese ends a request, and how Chinese starts one.
_REQUEST = r"(?:ください|下さい|なさい|ましょう|こと)\W*$|^\W*[请請]"
_READ_SCRIPTS = ("LATIN", "CJK", "HIRAGANA", "KATAKANA", "FULLWIDTH", "IDEOGRAPHIC")
_NOT_ENGLISH = (
    r"[\u3040-\u9fff\xe0-\xff]|\b(?:el|la|las|los|les|le|de|du|que|para|pas|une?|en|em|der|das|"
    r"und|nicht|nie|niemals|immer|keine?|mit|nunca|siempre|sempre|jamais|toujours|usa|usar)\b"
)
_ORDER_TAGS = ("run", "use", "edit", "create", "delete", "read", "write", "say")


def bare(text: str) -> str:
    """Without code, addresses and emphasis, in which no word is the sentence's own."""
    text = re.sub(_LINK, r"\1", re.sub(_CODE_SPAN, CODE, text))
    return re.sub(r"\*+|(?<!\w)_+|_+(?!\w)", "", text).replace("\u2019", "'")


def words_in(text: str) -> list[str]:
    return re.findall(rf"{CODE}|[^\W\d_][\w'-]*", bare(text).lower())


def starts_with_condition(text: str) -> bool:
    return bool(re.match(_CONDITION, bare(text)))


def gives_rule(text: str) -> bool:
    return surely_gives_rule(text) or any(map(_is_order, _clauses(bare(text))))


def surely_gives_rule(text: str) -> bool:
    """With no word that could be a noun, and no verb that could say what a thing does."""
    said = bare(text)
    if re.search(_SHOUTED, said) or any(re.search(duty, said.lower()) for duty in _DUTIES):
        return True
    clauses = _clauses(said, _SENTENCE_END) + [each for each in _clauses(said) if _says_use(each)]
    starts = (clause for clause in clauses if ORDERS_OR_NOUNS.isdisjoint(words_in(clause)[:1]))
    return any(map(_is_order, starts)) or _gives_foreign_rule(text, said.lower())


def _says_use(clause: str) -> bool:
    return words_in(clause)[:1] in (["use"], ["keep"], ["put"])


def states_a_convention(text: str) -> bool:
    said = bare(text).lower()
    return not is_entry(text) and any(re.search(each, said) for each in _CONVENTIONS)


def hints_at_rule(text: str) -> bool:
    """Descriptions have these words too, so only a reader can tell."""
    said = bare(text)
    return bool(re.search(_HINTS, said) or re.search(_NOT_ENGLISH, said.lower()))


def is_foreign(text: str) -> bool:
    """One such word may be English, as "em" is."""
    return len(re.findall(_NOT_ENGLISH, bare(text).lower())) > 1


def is_entry(text: str) -> bool:
    """As in a list of commands or files: a name, and then what it is or does."""
    return bool(
        re.match(rf"[^\w<]*{CODE}[^:\u2013\u2014]{{0,30}}?(?::| -|[\u2013\u2014])", bare(text))
    )


def _clauses(said: str, breaks: str = _BREAK) -> list[str]:
    said = re.sub(r"\((?:e\.g|i\.e)\.[^()]*\)", "", said)
    first, *others = re.split(_BREAK, said, maxsplit=1)
    if is_entry(said):
        # In "`make dev`: start the server" the verb says what the command does.
        said = "".join(re.split(_BREAK, "".join(others), maxsplit=1)[1:])
    elif _is_label(first, said):
        said = "".join(others)
    clauses = re.split(breaks, said)
    after_commas = [
        part for clause in clauses if starts_with_condition(clause) for part in clause.split(", ")
    ]
    return clauses + after_commas


def _is_label(start: str, said: str) -> bool:
    """As in "Run tests: `make test`", which says how and not that one must."""
    rest = said[len(start) :]
    is_soft = not re.search(
        r"(?i)\b(?:use|never|always|don't|not|avoid|prefer|before|after)\b", start
    )
    return is_soft and len(start.split()) <= 4 and bool(re.match(rf":\s+{CODE}", rest))


def _is_order(clause: str) -> bool:
    words = words_in(clause)
    while words and _is_adverb(words[0]):
        del words[0]
    if len(words) < 2:
        return False
    verb, following = words[0], words[1]
    if following in PREDICATES | {"of"} and verb not in ("never", "always", "don't"):
        return False
    if verb in ORDERS:
        return True
    if verb not in ORDERS_OR_NOUNS:
        return following in DETERMINERS and _could_be_verb(verb)
    has_object = following in OBJECTS or following == CODE
    return has_object or (PREDICATES.isdisjoint(words[:5]) and not OBJECTS.isdisjoint(words[2:]))


def _could_be_verb(word: str) -> bool:
    """No list has every verb, and little else stands before "the"."""
    is_inflected = re.search(r"(?:[^s]s|ed|ing)$", word)
    return word.isalpha() and not is_inflected and word not in SMALL_WORDS | OBJECTS | PREDICATES


def _is_adverb(word: str) -> bool:
    return word in ADVERBS or (word.endswith("ly") and word not in ORDERS)


def _gives_foreign_rule(text: str, said: str) -> bool:
    if _is_in_unread_script(said) or re.search(_REQUEST, said):
        return True
    if not re.search(_NOT_ENGLISH, said):
        return False
    tokens = [token for token in tokens_of(text[:500]) if not token.is_mark]
    starts_with_verb = any(token.has(*_ORDER_TAGS) for token in tokens[:1])
    return starts_with_verb or any(token.has("not", "must", "banned", "always") for token in tokens)


def _is_in_unread_script(text: str) -> bool:
    """There a rule cannot be told from a description, so the person is asked."""
    if text.isascii():
        return False
    scripts = (unicodedata.name(letter, "LATIN") for letter in text if letter.isalpha())
    return sum(not name.startswith(_READ_SCRIPTS) for name in scripts) > 3
