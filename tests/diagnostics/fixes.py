"""For each hint that offers a fix: an input that draws it, and the fix.

What is wrong stands in ‹›. The fix replaces it, and its `{0}`, `{1}`… are what the hint puts in backticks, so the
advice is taken to the letter in each language. A pair of fixes is for English and for Russian. An input that begins
with `$` is a command, with its standard input on the lines below, or several with ` ; ` between them. Any other is a
file beside `arena.rules`.
"""

from diagnostics.arena import ARENA

CAST = "fighter Ann\nfighter Bob\nбоец Рон\n"
NAMES = "move m:\n" + "".join(f"    let {name} = 2\n" for name in ("x", "a", "b", "count", "х", "а", "б", "число"))
LISTS = "move m:\n    let list = [1]\n    let список = [1]\n"
IMPORT = f'$ import - --system "{ARENA.as_posix()}"'
DUEL = (
    "system s\nfighter:\n    hp: number = 3\n    low: yes or no [derived] = owner.hp < 2\n    fist: dice = d2\n"
    f"move go -> fighter:\n    apply eliminates to target\n{CAST}fight Ann vs Bob:\n    auto"
)
AMOUNT = 'effect harms (harm: dice):\n    written: "harms {harm}" "saps {harm} points"\n'
OPEN_FIGHT = f'{CAST}fighter "Dice Man"\nfight Ann vs "Dice Man":\n    Ann: wait\n'


def fight(*lines):
    return f"{CAST}fight Ann vs Bob:\n" + "".join(f"    {line}\n" for line in lines)


def rule(line):
    return f"{NAMES}    {line}"


def row(effects):
    return f"trick T:\n    roll: d6\n    1: misses\n    2+: {effects}"


def blade(dice):
    return f"kind blade:\n    harm: dice\nblade Axe:\n    harm: {dice}"


FIXES = [
    # Names
    ("did-you-mean", "‹trcik› Hook", "{0}"),
    ("did-you-mean", row("‹ранет› 1"), "{0}"),
    ("did-you-mean", fight("Ann: ‹thorw› Jab"), "{0}"),
    ("did-you-mean", "trick Long Swing\nfighter Cy:\n    tricks: ‹Long›", "{0}"),
    ("did-you-mean", "tactic sly:\n    wait ‹iff› actor.hurt", "{0}"),
    ("wrong-layout", fight("‹Hjy›: wait").replace("Ann vs", "Рон vs"), "{0}"),
    ("wrong-layout", "‹,jtw› Луна", "{0}"),
    ("other-alphabet", fight("‹Poh›: wait").replace("Ann vs", "Рон vs"), "{0}"),
    ("another-case", "боец ‹Рон›\nfighter Ann\nfight Ann vs Рон:\n    Ann: бросает Тычок в Роною", "{1}"),
    ("never-declined", "ход бьёт -> боец:\n    наложить оглушён на ‹цели›", "{0}"),
    ("meant-a-keyword", fight("expect Ann.health = 5 or Ann.hurt ‹adn› Bob.hurt"), "{1}"),
    ("line-would-be", "move m:\n    ‹вычесть 1 из я.здоровье›", "{0}"),
    ("other-numbers", "trick Hook 1\nfighter Cy:\n    tricks: ‹Hook 6›", "Hook 1"),
    ("repeat-the-name", "fighter Cy:\n    tricks: ‹Jab x2›", "{0}"),
    ("separate-names", "trick Hook\nfighter Cy:\n    tricks: ‹Jab Hook›", "{0}"),
    ("separate-fighters", f"{CAST}fight ‹Ann plus Bob› vs Рон", "{0}"),
    ("same-fighter", "‹fighter Fred, George›\nfight Fred vs George", "{1} Fred\n{1} George"),
    ("declare-it", "kind badge\nfighter:\n    badges: list of badge\n‹›\nfighter Cy:\n    badges: Star", "{0}"),
    (
        "name-needs-quotes",
        'fighter "Tom and Co"\nfighter Bob\nfight Bob vs "Tom and Co":\n    expect not ‹Tom and Co›.hurt',
        '"{0}"',
    ),
    ("quote-names", "trick ‹Hook!›", '"Hook!"'),
    ("quote-the-actor", "$ play day.fight --move '‹Dice Man›: wait'", '"Dice Man"'),
    ("ambiguous-entry", "trick Star\ncharm Star:\n    weight: 1\ntrick T:\n    beats: ‹Star›", "{1}"),
    ("without-the-starter", "$ check -\n‹use schools›\nattack Sun 1:\n    school: Sun\n    level: 2", "{0}"),
    ("needs-module", "$ check -\nuse hogwarts\n‹›\nspell S:\n    roll: d6\n    1: fails\n    2+: damage 5", "{0}"),
    ("use-the-plugin", "$ check -\n‹›\nsystem s\nmove m:\n    let x = roll 2d6zz", "{1}"),
    ("option-needs-equals", "‹option ties: defender›", "{1}"),
    # Sheets and dice
    ("field-without-colon", "trick T:\n    ‹level 2›", "{0}"),
    ("field-without-colon", "трюк Т:\n    ‹бросок д10›\n    1+: промах", "{0}"),
    ("field-without-colon", "fighter:\n    hit points: number = 1\nfighter Cy:\n    ‹hit points = 12›", "{0}"),
    ("field-without-colon", "fighter Cy:\n    - ‹tricks - Jab, Jab›", "{0}"),
    ("field-without-colon", "trick T:\n    ‹colour blue›  # a note", "{0}"),
    ("range-backwards", row("wounds 1").replace("2+", "‹6-2›"), "{0}"),
    ("range-as-dice", AMOUNT + row("harms ‹3-8›"), "{0}"),
    ("range-as-dice", blade("‹1-6›"), "{0}"),
    ("range-as-dice", blade("‹0-3›"), "{0}"),
    ("dice-divided-by-dice", blade("‹1d4/1d10›"), "{1}"),
    ("sum-is-compared", blade("‹5d10>=8›"), "{1}"),
    ("sum-is-compared", "$ roll '‹5д10 ≥ 8›'", "{2}"),
    ("slashes-begin-comment", blade("2d6 ‹//› 2"), "{1}"),
    ("dice-test-missing", "$ roll '2d6‹r›'", "{2}"),
    ("dice-ambiguous", "$ roll '‹1d20rr<20›'", "1d20r<20"),
    ("chance-as-dice", "$ roll '‹30%›'", "{0}"),
    ("remainder-of-numbers", "$ roll '‹13 % 2›'", "{0}"),
    ("habit-fraction", blade("d6 ‹* 1.5›"), "{1}"),
    ("habit-fraction", blade("д6 ‹* 1,5›"), "{1}"),
    ("habit-fraction", AMOUNT + row("harms d6 ‹/ 2.5›"), "{1}"),
    ("habit-share", blade("d6 ‹* 50%›"), "{0}"),
    ("effects-are", row("‹it burns›"), 'misses "it burns"'),
    (
        "quote-descriptions",
        "$ check -\nsystem s\nkind k:\n    does: effects\nk K:\n    does: ‹it burns›",
        'eliminates "it burns"',
    ),
    ("it-is-written", AMOUNT + row("‹saps 3›"), "saps 3 points"),
    ("clauses-are", row("wounds 1 ‹2 turns later›"), "{5}"),
    # Fights
    ("arrow-before-target", fight("Ann: throw Jab ‹under Bob›"), ("{2}", "{3}")),
    ("bracket-the-pins", fight("Ann: throw Jab ‹4›"), "{0}"),
    (
        "each-die-apart",
        "trick T:\n    roll: 2d6\n    2: misses\n    3+: wounds 1\n" + fight("Ann: throw T [‹9›]"),
        "4, 5",
    ),
    ("move-left-out", "extend move throw:\n    implied: no\n" + fight("Ann: ‹Jab›"), "{0}"),
    ("space-the-minus", fight("expect Ann.‹health-1› = 4"), "health - 1"),
    (
        "all-arguments-or-none",
        "choice file: A or B\nmove go (across: file, down: number from 1 to 3)\nforbid go ‹A›",
        "if across = A",
    ),
    ("title-shape", fight("‹title: The final›", "Ann: wait"), "{0}"),
    # Rules
    ("logic-in-words", rule("if x = 1 ‹&&› a = 2: return"), "{0}"),
    (
        "declare-a-choice",
        "$ check -\nsystem s\n‹fighter:\n    hue: red | green›",
        ("{0}\nfighter:\n    hue: colour = red", "{0}\nбоец:\n    масть: цвет = красный"),
    ),
    ("habit-else-if", rule("if x = 1: return\n    ‹elif› x = 2: return"), "{0}"),
    ("habit-for-each", f"{LISTS}    ‹for (item : list):›\n        return", "{0}"),
    ("habit-no-while", f"{LISTS}    ‹while yes:›\n        return", "{0} item in list:"),
    ("habit-no-while", f"{LISTS}    ‹while yes:\n        return›", "{1}"),
    ("habit-remainder", rule("let y = ‹a % b›"), "{0}"),
    ("habit-between", rule("if ‹1 <= x <= 3›: return"), "{1}"),
    ("habit-counted-dice", rule("let y = roll ‹count d6›"), "{0}"),
    ("habit-add", rule("‹z += 2›"), "{0}"),
    ("habit-add", rule("‹z -= 2›"), "{1}"),
    ("habit-set", rule("‹›y = 2"), "{0} "),
    ("habit-set", rule("‹z› = 3"), "{1} x"),
    ("habit-yes-no", rule("let y = ‹true›"), "{0}"),
    ("habit-function", rule("let y = ‹actor.tricks.count›"), "count(actor.tricks)"),
    ("habit-roll", rule("set x = ‹›d6"), "{0} "),
    ("habit-roll", rule("if ‹›d6 = 6: return"), "{0} "),
    ("habit-leading-if", rule("‹add 1 to x if x = 1›"), "if x = 1: add 1 to x"),
    ("habit-fraction", rule("let y = x ‹* 0.25›"), "{1}"),
    ("habit-whole-numbers", rule("let y = ‹1.5 * x›"), "x * 3 / 2"),
    ("habit-share", rule("let y = x ‹* 30%›"), "{0}"),
    ("habit-chance", rule("if ‹30%›: return"), "{0}"),
    ("effect-needs-apply", rule("‹misses›"), ("apply misses to actor", "применить промах к я")),
    ("nobody-here", "move m‹›:\n    set target.health = 1", " {1}"),
    ("whose-trait", rule("take 1 from ‹›health"), "{0}"),
    (
        "roll-in-a-condition",
        "fighter:\n    luck, удача: number = 0\ntactic wild:\n    wait if ‹roll d6 > 3›",
        "{2} > 3\n    {3}\nrule fortune:\n    {1}\n        {0}",
    ),
    # Commands
    ("measure-needs-owner", f"$ odds - --measure ‹hp›\n{DUEL}", "{1}"),
    ("say-whose", f"$ odds - --vary ‹hp›=1,2\n{DUEL}", "{0}"),
    ("vary-derived", f"$ odds - --vary ‹Ann.low=yes›\n{DUEL}", "Ann.hp=1"),
    ("vary-needs-values", f"$ odds - --vary ‹Ann.fist›\n{DUEL}", "{0}d4,d6"),
    ("numbers-to-tune", f"$ balance - --jobs 1 --tune ‹low›\n{DUEL}", "hp"),
    ("ignore-columns", f"{IMPORT} --kind trick ‹›\nname,level,who pays\nA,1,Ann", "{0}"),
    ("ignore-columns", f"{IMPORT} --kind trick ‹›\nname,level,who pays\nA,1,Ann", "{1}"),
    ("became-a-date", f"{IMPORT} --kind trick\nname,roll,‹01.мар›,4+\nA,d6,misses,wounds 1", "{0}"),
    (
        "declare-it-yourself",
        "$ import - --kind fighter --system ‹schools›\nname,hits,amulets\nA,1,Odd Stone",
        "own.rules",
    ),
    ("name-it-once", "$ import - --system schools --kind fighter\nname,hits,attacks\nA,1,‹Sun 1 x2›", "{0}"),
    ("pasted-try-like", "$ import - --system hogwarts ‹›\nGust - air", "{0}"),
    ("pasted-import-apart", "$ import - --system hogwarts ‹--like Stupefy›\nShields\nWall - stone", "--like Protego"),
    (
        "pasted-aim-unsure",
        "$ import - --system hogwarts --like Stupefy\nGust - air\n‹Note: may startle an ally›",
        "{0}",
    ),
    ("sheet-has-no-fields", "$ import ‹cars.xlsx› --system schools", "renamed.xlsx"),
    (
        "end-the-fight",
        "$ play day.fight --post 'fight Bob vs Рон' ; play day.fight ‹› --post 'master: join Ann -> Bob'",
        "--post '{0}'",
    ),
    (
        "amend-instead",
        "$ play given.fight ‹› --fight 1 --move 'master: take away Wolf’s Fang -> Ann'",
        "--amend 14 'expect not Cy.out' ; play given.fight",
    ),
]

# These only explain: they list what there is, give a line's shape, or are parts of another sentence.
NO_FIX = [
    "while-weighing",
    "no-numbers-to-tune",
    "dice-letters",
    "no-remainder-in-dice",
    "columns-of-no-kind",
    "schema-says",
    "pasted-heading",
    "phrases-are",
    "amount-may-add",
    "plugins-are-broken",
    "hidden-reason",
    "for-turns",
    "no-value",
    "forbidden",
    "forbidden-because",
    "actual-values",
    "see-clauses",
    "while-playing",
    "there-are",
    "fields-are",
    "kinds-are",
    "case-wordings",
    "pattern-unreadable",
    "sheet-was-read",
    "sheet-is-hidden",
    "sheet-has-no-entries",
]
NO_FIX_PREFIXES = ("type-", "json-", "wanted-", "must-", "shape-of-", "update-")
