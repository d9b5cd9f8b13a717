"""Made-up flyers in several layouts, as PDFs, scans and phone photos, each with the deals that it holds."""

import io
import random
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

import pypdfium2
from PIL import Image, ImageFilter
from reportlab.pdfgen.canvas import Canvas

from benchmarks.harness import NOW, Server

WIDTH, HEIGHT = 612, 792
BOLD, PLAIN = "Helvetica-Bold", "Helvetica"
TILES = ("price above", "price below", "price beside", "price first", "price far below")
LISTS = ("list", "two lists", "prices first")
BRANDS = ("Hill Farm", "Northfield", "Blue Barn", "Old Mill", "Sunny Acre", "Harbour", "Green Gate")
FOODS = (
    *("Chicken Thighs", "Ground Turkey", "Pork Chops", "Salmon Fillets", "Greek Yogurt", "Cheddar Cheese"),
    *("Black Beans", "Basmati Rice", "Orange Juice", "Roma Tomatoes", "Baby Spinach", "Sweet Potatoes"),
    *("Corn Tortillas", "Olive Oil", "Rolled Oats", "Peanut Butter", "Gala Apples", "Firm Tofu", "Red Lentils"),
    *("Sourdough Bread", "Large Eggs", "Coconut Milk", "Bell Peppers", "Penne Pasta", "Ground Coffee", "Raw Shrimp"),
)


@dataclass(frozen=True)
class Printed:
    brand: str
    food: str
    price: Decimal
    quantity: int = 1
    unit: str | None = None

    @property
    def wording(self) -> str:
        amount = f"{self.price * 100:.0f}¢" if self.price < 1 else f"${self.price}"
        return f"{self.quantity} for ${self.price:.0f}" if self.quantity > 1 else amount + ("/lb" if self.unit else "")


def some_deals(count: int, seed: int) -> list[Printed]:
    pick, deals = random.Random(seed), []
    for food in pick.sample(FOODS, count):
        many = pick.random() < 0.2
        price = Decimal(
            pick.randint(3, 10)
            if many
            else f"{pick.choice((0, 1, 2, 3, 4, 6, 7, 12))}.{pick.choice((29, 49, 88, 97, 99))}"
        )
        unit = None if many else pick.choice((None, "lb"))
        deals.append(Printed(pick.choice(BRANDS), food, price, pick.randint(2, 4) if many else 1, unit))
    return deals


def _write(page: Canvas, x: float, y: float, text: str, size: float, font: str = BOLD) -> float:
    """`y` runs down the page. Returns where the text ends."""
    page.setFont(font, size)
    page.drawString(x, HEIGHT - y, text)
    return x + float(page.stringWidth(text, font, size))


def _price(page: Canvas, x: float, y: float, deal: Printed, size: float, signed: bool) -> None:
    page.setFillColorRGB(0.8, 0.05, 0.1)
    dollars, cents = f"{deal.price:.2f}".split(".")
    raised = y - 0.36 * size
    if deal.quantity > 1 and signed:
        x = _write(page, x, y, str(deal.quantity), size)
        _write(page, x + 0.15 * size, raised, "$", size / 2)
        _write(page, _write(page, x + 1, y, "for", size / 3), y, dollars, size)
    elif deal.quantity > 1:
        _write(page, x, y, f"{deal.quantity}/${dollars}", size * 0.9)
    else:
        x = _write(page, x, raised, "$", size / 2) if signed and dollars != "0" else x
        x = _write(page, x, y, cents if dollars == "0" else dollars, size)
        _write(page, x + 1, raised, "¢" if dollars == "0" else cents, size / 2)
        _write(page, x + 2, y, deal.unit or "ea", size / 3.5)


def _tile(page: Canvas, x: float, y: float, deal: Printed, layout: str, pick: random.Random, signed: bool) -> None:
    packet, caption, price = {
        "price above": ((100, 8), (8, 126), (8, 106)),
        "price below": ((110, 40), (8, 52), (8, 128)),
        "price beside": ((50, 10), (8, 122), (108, 148)),
        "price first": ((50, 10), (98, 122), (6, 148)),
        "price far below": ((100, 52), (8, 16), (8, 158)),
    }[layout]
    page.setFillColorRGB(*(pick.uniform(0.1, 0.7) for _ in range(3)))
    page.roundRect(x + packet[0], HEIGHT - y - packet[1] - 80, 72, 80, 6, stroke=0, fill=1)
    page.setFillColorRGB(1, 1, pick.random())
    for row, word in enumerate(deal.food.upper().split()):
        _write(page, x + packet[0] + 5, y + packet[1] + 34 + 13 * row, word, pick.choice((9, 10)), "Times-Bold")
    page.setFillColorRGB(0.1, 0.1, 0.1)
    regular = f"Reg. ${deal.price / deal.quantity + 1:.2f}, SAVE $1"
    for row, text in enumerate((deal.brand, deal.food, "Selected varieties", regular)):
        _write(
            page, x + caption[0], y + caption[1] + 11 * row, text, 10.5 if row < 2 else 7, BOLD if row < 2 else PLAIN
        )
    _price(page, x + price[0], y + price[1], deal, 36, signed)


def _row(page: Canvas, index: int, deal: Printed, layout: str) -> None:
    x, y = (24 + 290 * (index % 2), 130 + 30 * (index // 2)) if layout == "two lists" else (60, 130 + 19 * index)
    name, price = {"list": (0, 400), "two lists": (0, 195), "prices first": (80, 0)}[layout]
    _write(page, x + name, y, f"{deal.brand} {deal.food}", 12, PLAIN)
    _write(page, x + price, y, deal.wording, 13)


def flyer_pdf(layout: str, seed: int = 0, pages: int = 1) -> tuple[bytes, list[Printed]]:
    """Odd seeds rule the tiles off and leave out the dollar sign."""
    out, pick, printed = io.BytesIO(), random.Random(seed), []
    page = Canvas(out, (WIDTH, HEIGHT), invariant=True)
    for number in range(pages):
        _write(page, 20, 46, "Corner Market", 30)
        _write(page, 20, 68, "Prices valid May 19 - May 25, 2025", 12, PLAIN)
        printed += (deals := some_deals(12 if layout in TILES else 24, seed + 1000 * number))
        for index, deal in enumerate(deals):
            if layout in LISTS:
                _row(page, index, deal, layout)
                continue
            x, y = 12 + 196 * (index % 3), 90 + 172 * (index // 3)
            page.rect(x, HEIGHT - y - 172, 196, 172, stroke=seed % 2)
            _tile(page, x, y, deal, layout, pick, signed=not seed % 2)
        page.showPage()
    page.save()
    return out.getvalue(), printed


def scanned(pdf: bytes, scale: float = 2) -> Image.Image:
    picture: Image.Image = pypdfium2.PdfDocument(pdf)[0].render(scale=scale).to_pil()
    return picture.convert("RGB")


def photographed(page: Image.Image, degrees: float = 5) -> Image.Image:
    """Tilted, in perspective, unevenly lit and a little out of focus."""
    table, (width, height) = (92, 70, 52), page.size
    corners = (-0.07 * width, -0.02 * height, 0, 1.01 * height, width, 1.02 * height, 1.05 * width, -0.03 * height)
    page = page.transform(page.size, Image.Transform.QUAD, corners, Image.Resampling.BICUBIC, fillcolor=table)
    page = page.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=table)
    shadow = Image.linear_gradient("L").resize(page.size).point(lambda level: 20 + level // 4)
    page = Image.composite(Image.new("RGB", page.size, (40, 30, 10)), page, shadow)
    return page.filter(ImageFilter.GaussianBlur(width / 1100))


def fill(server: Server, scale: float) -> None:
    """At scale 1, a flyer a week from each of three stores for two years."""
    today = date.fromisoformat(NOW[:10])
    for week in reversed(range(max(1, round(104 * scale)))):
        first = today - timedelta(weeks=week, days=2)
        for number, store in enumerate(("Corner Market", "Valley Foods", "Harbour Grocer")):
            lines = [f"{deal.brand} {deal.food} {deal.wording}" for deal in some_deals(len(FOODS), 3 * week + number)]
            text = "\n".join([f"Valid {first} to {first + timedelta(days=6)}", *lines])
            server.post("/upload/flyer_text", json={"text": text, "store": store})
