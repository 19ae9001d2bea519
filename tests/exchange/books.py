"""Workbooks for the tests: each as a clean table, and as people really keep it."""

import io
import zipfile
from datetime import datetime

from openpyxl import Workbook

# Name, player, team, hits, attacks, defences, fate, notes.
CAST = [
    ("Иван-царевич", "Маша Орлова", "Север", 5, "Солнце 3, Буря 1", "Тень 2", "", "Знает, где ключ"),
    ("Василиса", "Оля К.", "Север", 4, "Тень 2", "Солнце 1, Буря 2", "Вещий сон", ""),
    ("Кощей", "Пётр", "Навь", 9, "Тень 5, Буря 3", "Солнце 4", "Игла", "Не выдавать до 14:00 # важно"),
    ("Баба Яга", "Анна Сергеевна", "Навь", 6, "Буря 4", "Тень 3", "", ""),
    ("Горыныч", "Дима", "Навь", 9, "Солнце 5", "", "", "=три головы"),
    ("Алёша Попович", "Лёша", "Север", 5, "Солнце 2", "Буря 2", "", ""),
    ("Добрыня", "Никита", "Север", 7, "Буря 3, Солнце 1", "Солнце 3", "", ""),
    ("Илья Муромец", "Илья", "Север", 8, "Солнце 4", "Буря 4, Тень 1", "", ""),
    ("Леший", "Саша", "Лес", 6, "Тень 3", "Тень 3", "", ""),
    ("Кикимора", "Вера", "Лес", 3, "Тень 1", "Буря 1", "", "Приедет в субботу"),
    ("Водяной", "Глеб", "Лес", 6, "Буря 2", "Солнце 2", "", ""),
    ("Русалка", "Юля", "Лес", 3, "", "Солнце 1", "Вещий сон", ""),
    ("Соловей", "Тимур", "007", 5, "Буря 5", "Буря 1", "", ""),
    ("Марья Моревна", "Катя", "007", 6, "Солнце 3, Тень 3", "Буря 3", "", ""),
    ("Финист", "Женя", "007", 4, "Буря 2", "Тень 2", "", ""),
    ("Снегурочка", "Лиза", "007", 2, "Буря 1", "Солнце 5", "", ""),
]
FATES = [
    ("Игла", "Смерть его на конце иглы", "владелец.рана.школа = Солнце", "гибнет"),
    ("Вещий сон", "Одолеет врага, едва тот ослабнет", "враг.хиты < 2", "побеждает"),
]
# Name, year, dice, rows.
SPELLS = [
    ("Gust, Ventus", 1, "d10", [("1-3", "fails"), ("4-7", "knocks down"), ("8+", "lasts 2 turns")]),
    ("Frost", 2, "d20", [("1-7", "fails"), ("8-13", "lasts 30 seconds"), ("14-20", "disarms")]),
]


def saved(book):
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def book_of(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([None if one == "" else one for one in row])
    return book


def as_text(book):
    for cell in (cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"):
        cell.data_type = "s"
    return book


def rewritten(data, change, part="xl/worksheets/sheet1.xml"):
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out := io.BytesIO(), "w", 8, True, 1) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return out.getvalue()


def clean_cast(cast=CAST):
    headings = ("имя", "игрок", "команда", "хиты", "атаки", "защиты", "судьбы", "заметки")
    return saved(as_text(book_of(боец=[headings, *cast], судьба=[("имя", "описание", "когда", "тогда"), *FATES])))


def kept_cast():
    rows = [
        ["Сетка ролей «Тридевятое царство»"],
        [],
        ["№", "Персонаж", "Игрок", "Команда", "Хиты", "Атаки", "", "Защиты", "", "Судьба", "Примечания"],
        ["", "", "", "", "", 1, 2, "основная", "запасная"],
    ]
    for number, (name, player, team, hits, attacks, defences, fate, notes) in enumerate(CAST, 1):
        hands = [one for hand in (attacks, defences) for one in [*hand.split(", "), "—"][:2]]
        rows.append([number, f" {name}\xa0", player, team, (float, str)[number % 2](hits), *hands, fate, notes])
    rows += [[17], [18]]
    fates = [["Судьбы"], ["Название", "Текст", "Когда", "Тогда"], *FATES]
    book = book_of(Памятка=[["Заезд в пятницу"], ["Имя мастера", "Аня"]], Персонажи=rows, Судьбы=fates)
    sheet = book["Персонажи"]
    for cells in ("A1:K1", "F3:G3", "H3:I3", *(f"{one}3:{one}4" for one in "ABCDEJK"), "D10:D12", "D13:D16"):
        sheet.merge_cells(cells)
    for row in range(17, 21):
        sheet[f"D{row}"], sheet[f"D{row}"].number_format = 7, "000"
    old = book.create_sheet("Прошлый год")
    old.append(["имя", "хиты"])
    old.append(["Колобок", 1])
    old.sheet_state = "hidden"
    book.create_sheet("Лист4")
    return saved(as_text(book))


def clean_spells():
    rows = [(name, year, dice, "\n".join(map(": ".join, tiers))) for name, year, dice, tiers in SPELLS]
    return saved(book_of(spell=[("name", "year", "roll", "tiers"), *rows]))


def turned(cell, day_first):
    """What a spreadsheet makes of a range that is typed into a cell with no format."""
    low, _, high = cell.value.partition("-")
    if high and int(low) <= 12:
        low, high = int(low), int(high)
        if day_first and high > 12:
            cell.value, cell.number_format = datetime(2000 + high, low, 1), "mmm-yy"
        else:
            cell.value, cell.number_format = datetime(2026, *((high, low) if day_first else (low, high))), "d-mmm"


def kept_spells(day_first):
    """A row for each tier, with the spell's own cells merged down them."""
    rows = [(name, year, dice, *tier) for name, year, dice, tiers in SPELLS for tier in tiers]
    book = book_of(Spellbook=[("Our spells",), ("Spell", "Year", "Roll", "Range", "Effect"), *rows])
    for top in (3, 6):
        for column in "ABC":
            book.active.merge_cells(f"{column}{top}:{column}{top + 2}")
    for cell in book.active["D"][2:]:
        turned(cell, day_first)
    return saved(book)
