"""Run as a program: the sheets' data in, and a PDF out. Typst never gives its memory back."""

import sys
from pathlib import Path

import typst

if __name__ == "__main__":
    layout, data = str(Path(__file__).with_name("paper.typ")), {"data": sys.stdin.read()}
    try:
        # Under this standard, a letter that no font has is an error and not an empty box.
        pdf = typst.Compiler(layout).compile(sys_inputs=data, pdf_standards=["a-2b"])
    except typst.TypstError as error:
        sys.exit(str(error))
    assert isinstance(pdf, bytes)
    sys.stdout.buffer.write(pdf)
