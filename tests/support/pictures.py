"""A painted screen as an image. Blocks and Braille are drawn, as a terminal draws them."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 9, 18  # of a character
_BRAILLE = (0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)


@cache
def _font(bold):
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 15)


@cache
def _character(char, style):
    ink = style.color.get_truecolor() if style.color else (200, 200, 200)
    paper = style.bgcolor.get_truecolor(foreground=False) if style.bgcolor else (0, 0, 0)
    ink, paper = (paper, ink) if style.reverse else (ink, paper)
    image = Image.new("RGB", (WIDTH, HEIGHT), paper)
    draw = ImageDraw.Draw(image)
    if char in ("▀", "▄"):
        draw.rectangle([0, 9 * (char == "▄"), WIDTH, 8 + 9 * (char == "▄")], ink)
    elif "▁" <= char <= "█":
        draw.rectangle([0, HEIGHT - HEIGHT * (ord(char) - 0x2580) // 8, WIDTH, HEIGHT], ink)
    elif "⠀" < char <= "⣿":
        for bit, (x, y) in enumerate(_BRAILLE):
            if (ord(char) - 0x2800) >> bit & 1:
                draw.rectangle([2 + 4 * x, 2 + 4 * y, 3 + 4 * x, 3 + 4 * y], ink)
    else:
        draw.text((0, 0), char, ink, _font(bool(style.bold)))
    return image


def picture_of(sheet):
    image = Image.new("RGB", (WIDTH * sheet.width, HEIGHT * sheet.height))
    for y, (chars, inks) in enumerate(zip(sheet.chars, sheet.inks, strict=True)):
        for x, (char, ink) in enumerate(zip(chars, inks, strict=True)):
            image.paste(_character(char, sheet.look.style(ink)), (WIDTH * x, HEIGHT * y))
    return image
