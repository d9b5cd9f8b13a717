"""Reads flyers by their layout, and judges their prices.

Every source becomes lines of text with a box, a size and colours. From there the steps are the same:

1. `textlayer`, `photo`, `pasted` and `ink` find the text, its ink and paper colours, and the rules between tiles.
   A PDF page whose text layer yields fewer than three sure deals is also tried as a picture. A photo is turned by its
   EXIF tag, or by its text if it is still sideways or upside down, and then straightened.
2. `digits` cuts each large number out of a picture by colour, sets it in one size with a point before the cents, and
   reads it again. A slash is told from a 1 by its shape.
3. `tags` and `prices` join sign, digits, cents, count and unit, and drop small print.
4. `conditions` makes one deal of a price with an app, card or coupon and the price without.
5. `captions`, `titles` and `names` group lines, and take the name from the largest type, without sizes and terms. If
   that is a brand or a variety, the nearby line that names a food or a household good is added.
6. `pairing` matches prices to captions over the whole page, by distance, alignment, and likeness to the other tiles.
7. `doubts` marks counts and prices that shops do not print.
"""
