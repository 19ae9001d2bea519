"""Each near synonym is an error, and the line that its hint offers has none."""

import re

import pytest

import duelscript
from diagnostics.arena import command, diagnostics
from duelscript import pipeline
from duelscript.checker.hints.rewording import synonyms

BASE = """\
kind thing, вещь
fighter:
    power, сила: number = 1
status sick, яд
rule spare, лишнее:
    after round ends: return
question fend, заслон gives yes or no
answer stand:
    question: fend
event pinch, щипок
"""
BLOCKS = {
    "file": "",
    "move": "move hit -> fighter:\n    let luck = roll d6\n",
    "opening": "move hit -> fighter:\n",
    "trait": "fighter:\n",
    "kind": "kind tool:\n    chance, шанс: dice\n",
    "rule": "rule extra one:\n",
    "status": "status sleepy:\n",
    "handler": "status sleepy:\n    after fight ends:\n    ",
    "event": "event ache gives number:\n",
}
# Working lines, each with what is under test in ‹›. In a line with gaps, the part after ¦ fills them.
LINES = {
    "file": """
        ‹use› schools.core | ‹подключить› школы.основа | ‹system› brawl | ‹система› драка | ‹option› most: 3
        ‹настройка› предел: 3 | ‹choice› hue: red or blue | ‹выбор› цвет: алый или синий | ‹fighter› Ann | ‹боец› Аня
        ‹kind› tool | ‹вид› оружие | ‹общий› вид оружие
        ‹дополнить› вид вещь: | ‹replace› event pinch | ‹заменить› событие щипок | ‹отключить› правило лишнее
        ‹поправка› мощь: число от 0 до 3 = 1 | ‹status› sleepy | ‹состояние› сон | ‹move› hit -> fighter
        ‹ход› бьёт -> боец | ‹answer› duck | ‹ответ› уворот | ‹order› heal -> fighter | ‹приказ› лечить -> боец
        ‹событие› боль (сколько: число) | ‹function› twice (n: number) = n * 2 | ‹функция› вдвое (н: число) = н * 2
        ‹rule› thick skin: | ‹правило› броня: | function f (n: dice) ‹gives› dice = n
        функция ф (н: число) ‹даёт› число = н
        ход бьёт на боец ‹в› я.враги | ход бьёт ‹на боец› в я.враги
    """,
    "trait": """
        bag: ‹list of› thing | сумка: ‹список› вещь | pal: ‹maybe› fighter | друг: ‹возможно› боец
        age: ‹number› = 1 | возраст: ‹число› = 1 | sad: ‹yes or no› | грустит: ‹да или нет› | motto: ‹text› = "Hi"
        pal: maybe ‹fighter› | друг: возможно ‹боец› | blow: ‹dice› = d6 | удар: ‹кубики› = д6
        nap: ‹duration› = 1 turn | отдых: ‹длительность› = 1 ход | a: number [‹secret›] = 1 | а: число [‹тайно›] = 1
        а: число [‹лично›] = 1 | а: число [‹открыто›] = 1 | a: number [‹derived›] = 1 | а: число [‹вычисляется›] = 1
        a: number [‹fight›] = 1 | а: число [‹бой›] = 1 | a: number [‹turn›] = 1 | а: число [‹ход›] = 1
        a: number [‹campaign›] = 1 | а: число [‹кампания›] = 1
    """,
    "kind": "исходы: ‹таблица по› шанс",
    "rule": """
        ‹before› pinch: cancel | ‹перед› щипок: отменить | ‹after› pinch: return | ‹после того как› щипок: вернуть
        before pinch: ‹cancel› | перед щипок: ‹отменить› | ‹after turn starts›: return | ‹after turn ends›: return
        ‹после того как ход начинается›: вернуть | ‹после того как ход кончается›: вернуть
        ‹после того как раунд начинается›: вернуть | ‹после того как раунд кончается›: вернуть
        ‹после того как бой начинается›: вернуть | ‹после того как бой кончается›: вернуть
        after ‹turn starts›: return | after ‹turn ends›: return | after ‹round starts›: return
        after ‹round ends›: return | after ‹fight starts›: return | after ‹fight ends›: return
        после ‹ход начинается›: вернуть | после ‹ход кончается›: вернуть | после ‹раунд начинается›: вернуть
        после ‹раунд кончается›: вернуть | после ‹бой начинается›: вернуть | после ‹бой кончается›: вернуть
    """,
    "status": """
        ‹counts down›: after each round | ‹отсчёт›: после каждого раунда | ‹stacks›: longest | ‹наложение›: сумма
        counts down: ‹after owner's turn› | counts down: ‹before owner's turn› | counts down: ‹after each round›
        отсчёт: ‹после хода владельца› | отсчёт: ‹перед ходом владельца› | отсчёт: ‹после каждого раунда›
        ‹later›: pinch | ‹потом›: щипок
    """,
    "handler": "add 1 to ‹owner›.power | добавить 1 к ‹владелец›.сила | пусть х = ‹владелец.{1}›¦сила",
    "event": "‹вернуть› раунд + 1",
    "move": """
        ‹if› actor.out: pinch | ‹если› я.выбыл: щипок | if actor.out: pinch⏎‹else›: pinch
        если я.выбыл: щипок⏎‹иначе›: щипок
        если я.выбыл: щипок⏎‹иначе если› цель.выбыл: щипок | ‹for each› one in actor.enemies: pinch
        ‹для каждого› кто в я.враги: щипок | for each one in fighters ‹where› one.out: pinch
        для каждого кто в бойцы ‹где› кто.выбыл: щипок | for each one in fighters ‹sorted by› one.power: pinch
        для каждого кто в бойцы ‹по возрастанию› кто.сила: щипок | for each one ‹in› actor.enemies: pinch
        добавить 1 ‹к› я.сила | put sick ‹on› target | наложить яд ‹на› цель | наложить яд на цель ‹сроком› 3 хода
        ask target ‹about› fend | спросить цель ‹про› заслон | say "Hi" ‹only to› actor | сказать «Эй» ‹только для› я
        ‹let› x = 1 | ‹пусть› х = 1 | ‹set› actor.power = 1 | ‹задать› я.сила = 1 | ‹add› 1 to actor.power
        ‹добавить› 1 к я.сила | ‹take› 1 from actor.power | ‹отнять› 1 из я.сила | ‹say› "Hi" | ‹сказать› «Эй»
        ‹apply› eliminates to target | ‹применить› выводит из боя к цель | ‹put› sick on target | ‹наложить› яд на цель
        ‹clear› sick from target | ‹снять› яд с цель | if ‹roll› d6 > 3: pinch | если ‹бросить› д100 <= 70: щипок
        ‹спросить› цель про заслон | if actor.power ‹=› 1: pinch | если я.сила ‹=› 1: щипок
        if actor.power ‹!=› 1: pinch
        если я.сила ‹!=› 1: щипок | if actor.power ‹>=› 1: pinch | если я.сила ‹>=› 1: щипок
        if actor.power ‹<=› 1: pinch
        если я.сила ‹<=› 1: щипок | пусть х = я.сила ‹+› 1 | пусть х = я.сила ‹-› 1
        ‹let rolled = roll {1}›¦d6 | ‹пусть выпало = бросить {1}›¦д6 | ‹if {1}:› pinch¦actor.out
        ‹если {1}:› щипок¦я.сила > 1 | ‹add {2} to {1}›¦actor.power¦2 | ‹добавить {2} к {1}›¦я.сила¦2
        ‹take {2} from {1}›¦actor.power¦2 | ‹отнять {2} от {1}›¦я.сила¦2 | ‹set {1} = {2}›¦actor.power¦2
        ‹задать {1} = {2}›¦я.сила¦2 | take 1 from ‹actor›.power | отнять 1 от ‹я›.сила | take 1 from ‹target›.power
        применить выводит из боя к ‹цель› | let x = count(‹actor.enemies›) | let x = count(‹actor.allies›)
        пусть х = количество(‹я.враги›) | пусть х = количество(‹я.союзники›) | let x = ‹fighters› | пусть х = ‹бойцы›
        let x = ‹round› | пусть х = ‹раунд› | let x = ‹turn order› | пусть х = ‹очередь› | задать я.выбыл = ‹да›
        задать я.выбыл = ‹нет› | if first(fighters) = ‹nothing›: pinch | если первый(бойцы) = ‹ничего›: щипок
        apply ‹eliminates› to target | применить ‹выводит из боя› к цель | apply ‹brings back› to target
        применить ‹возвращает в бой› к цель | if ‹target.{1}› > 1: pinch¦power | if ‹actor.{1}› > 1: pinch¦power
        если ‹цель.{1}› > 1: щипок¦сила | если ‹я.{1}› > 1: щипок¦сила | if target.‹out›: pinch
        если цель.‹выбыл›: щипок
        let x = actor.‹enemies› | пусть х = я.‹враги› | let x = actor.‹allies› | пусть х = я.‹союзники›
        let x = luck.‹total› | пусть х = luck.‹сумма› | let x = first(actor.sick).‹left›
        пусть х = первый(я.яд).‹осталось› | let x = ‹count›(fighters) | пусть х = ‹количество›(бойцы)
        let x = ‹min›(1, 2) | пусть х = ‹минимум›(1, 2) | let x = ‹max›(1, 2) | пусть х = ‹максимум›(1, 2)
        пусть х = ‹есть›(я.враги) | let x = ‹position›(actor, fighters) | пусть х = ‹место›(я, бойцы)
        ‹declare winner›(actor) | ‹признать победителем›(я) | ‹declare draw› | ‹признать ничью› | ‹keep the turn›
        ‹put {1} on {2}›¦sick¦target | ‹наложить {1} на {2}›¦яд¦цель
        ‹сохранить ход› | apply ‹lowers›(power, 1) to target | применить ‹понижает›(сила, 1) к цель
        apply ‹raises›(power, 1) to target | применить ‹повышает›(сила, 1) к цель
    """,
    "opening": """
        ‹require› not target.out else "No." | ‹требуется› не цель.выбыл иначе «Нет.»
        ‹require {1} else "That is not allowed."›¦actor.power > 1 | ‹требуется {1} иначе «Так нельзя.»›¦я.сила > 1
    """,
}
SAMPLES = [(block, line.strip()) for block, text in LINES.items() for line in re.split(r" \| |\n", text)]
ROWS = sorted({(one.language, one.table, one.meant) for one in synonyms() if one.table != "kinds"})


def samples(language, meant):
    russian = re.compile("[а-я]")
    return [one for one in SAMPLES if f"‹{meant}›" in one[1] and bool(russian.search(one[1])) == (language == "ru")]


def file_with(block, sample, words):
    line, *gaps = re.sub("‹.*›", words, sample).split("¦")
    line = line.format(None, *gaps).replace("⏎", "\n    ")
    return f"{BASE}{BLOCKS[block]}{'    ' * (block != 'file')}{line}\n"


def errors(text):
    return [found for found in diagnostics(text) if found.severity == "error"]


def with_the_fix(text, error):
    """The text with the line that the message offers, which is the last thing that it quotes."""
    lines = text.splitlines()
    indent = re.match(" *", lines[error.line - 1])[0]
    lines[error.line - 1] = indent + re.findall("`([^`]*)`", error.message())[-1]
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize(("language", "table", "meant"), ROWS)
def test_each_guess_is_mended_by_its_hint(language, table, meant):
    found = samples(language, meant)
    block, sample = found[-1] if table in ("types", "tags") else found[0]
    right = file_with(block, sample, meant)
    assert errors(right) == []
    offered = {}
    for guess in (one.guess for one in synonyms() if (one.language, one.table, one.meant) == (language, table, meant)):
        text = file_with(block, sample, guess)
        offered[guess] = [with_the_fix(text, error).removeprefix(BASE) for error in errors(text)[:1]]
    assert offered == {guess: [right.removeprefix(BASE)] for guess in offered}


def in_a_move(*lines):
    return BASE + "ход бьёт -> боец:\n" + "".join(f"    {line}\n" for line in lines)


def test_the_error_stands_at_the_word_and_not_where_the_reading_stopped():
    (error,) = errors(in_a_move("вычесть 1 из я.сила  # плата"))
    assert (error.code, error.place.text) == ("not-written-so", "вычесть")
    assert error.message("ru").endswith("Может быть, `отнять`? Тогда строка будет такой: `отнять 1 из я.сила`.")


@pytest.mark.parametrize(
    ("line", "right"),
    [
        ("Вычесть 1 из АКТЕР.сила", "отнять 1 из я.сила"),
        ("вывести «{атакующий} бьёт {противника}»", "сказать «{я} бьёт {цель}»"),
        ("если кинуть д6 > 3, то уменьшить цель.сила на 2", "если бросить д6 > 3: отнять 2 от цель.сила"),
        ("для всех враг из я.противники: щипок", "для каждого враг в я.враги: щипок"),
        ("если цель.мертв: я.сила = 3", "если цель.выбыл: задать я.сила = 3"),
        ("вычесть д6 из я.сила", "отнять д6 из я.сила"),
        ("вычесть 1 из я.слиа", "отнять 1 из я.слиа"),
    ],
)
def test_a_line_with_several_mistakes(line, right):
    text = in_a_move(line)
    assert with_the_fix(text, errors(text)[0]) == in_a_move(right)


@pytest.mark.parametrize("line", ["отнять 1 от противник.сила", "пусть х = я.чепуха", "цикл х = 1", "х = 1"])
def test_a_line_that_would_not_work_is_not_offered(line):
    (error,) = errors(f"{BASE}ход ждёт:\n    {line}\n")
    assert "Did you mean" not in error.message()


@pytest.mark.parametrize(
    ("line", "typed", "meant"),
    [("наложить яд на цели", "цели", "цель"), ("для каждого врага в я.враги: наложить яд на враг", "враг", "врага")],
)
def test_a_name_in_another_case(line, typed, meant):
    (error,) = errors(in_a_move(line))
    assert error.message("ru").endswith(f"не склоняются: напишите `{meant}`.")
    assert errors(in_a_move(line.removesuffix(typed) + meant)) == []


@pytest.mark.parametrize("line", ["отнять 1 от сила", "если 1 < сила: щипок", "пусть х = минимум(сила, 2)"])
def test_a_trait_of_nobody(line):
    (error,) = errors(in_a_move(line))
    assert error.message("ru").endswith("например `я.` или `цель.`.")
    assert errors(in_a_move(line.replace("сила", "я.сила"))) == []


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("ход бьёт на бойца из я.враги:\n    щипок\n", "ход бьёт на боец в я.враги:"),
        ("ход ждёт:\n    если я.сила > 1 то\n        сказать «Эй»\n", "если я.сила > 1:"),
        ("выбор кто: противник | друг\nход бьёт -> боец:\n    если противник.выбыл: щипок\n", "если цель.выбыл: щипок"),
    ],
    ids=["a heading", "a block with no colon", "a guess that means something else"],
)
def test_the_line_that_is_offered(text, right):
    mended = with_the_fix(BASE + text, errors(BASE + text)[0])
    assert right in mended
    assert errors(mended) == []


def test_a_missing_preposition_is_the_one_that_fits():
    (error,) = errors(in_a_move("добавить 1 я.сила"))
    assert error.message("ru").endswith("нужно поставить `к`.")


def test_a_move_with_no_arrow_has_no_target():
    (error,) = errors(BASE + "ход бьёт:\n    наложить яд на цель\n")
    assert "`-> боец`" in error.message("ru")
    assert errors(in_a_move("наложить яд на цель")) == []


def test_a_synonym_is_still_a_good_name():
    assert errors(in_a_move("пусть игрок = цель", "отнять 1 от игрок.сила") + "вид статус\nстатус Герой\n") == []


def test_a_used_file_gets_hints_too(tmp_path):
    (tmp_path / "game.rules").write_text(in_a_move("отнять 1 от игрок.сила"), encoding="utf-8")
    (tmp_path / "one.fight").write_text('подключить "game.rules"\n', encoding="utf-8")
    assert "`отнять 1 от я.сила`" in command("run", tmp_path / "one.fight").output


@pytest.mark.parametrize(
    ("text", "checks"),
    [
        (in_a_move(*["вычесть 1 из я.сила"] * 50), 2),
        (in_a_move("сказать " + "в на из к " * 15 + ")"), 9),
        (in_a_move("щипок") + "боец Аня\nбоец Боря\nбой Аня против Боря:\n    Аня: бьёт в Боря [3\n", 1),
    ],
    ids=["many lines", "many guesses", "a fight's line"],
)
def test_the_files_are_checked_only_a_few_times(text, checks, monkeypatch):
    made, attempt = [], pipeline.attempt
    monkeypatch.setattr(pipeline, "attempt", lambda *given: made.append(given) or attempt(*given))
    with pytest.raises(duelscript.DuelscriptError):
        duelscript.loads(text)
    assert len(made) == checks
