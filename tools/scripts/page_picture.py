"""
Renews docs/glossary_page.png: the review page on examples/pottery.md, with the bundled model, after
two entries are accepted. It needs Chromium on the path.

    python tools/scripts/page_picture.py [OUT.png]
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
PATIENCE_MS = 300_000


def take_picture(url: str, output: Path) -> None:
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1200, "height": 760})
        page.goto(url, timeout=PATIENCE_MS)
        expect(page.locator("#findings-tab")).to_contain_text("(")
        expect(page.locator("#reading")).to_be_hidden()
        for _ in range(2):
            term = page.locator(".current .name").text_content()
            page.keyboard.press("a")
            expect(page.locator("#said")).to_contain_text(f"Accepted “{term}”")
        # The scratch folder's name would only distract.
        page.locator("#file").evaluate("element => (element.textContent = 'glossary.yaml')")
        page.screenshot(path=output, timeout=PATIENCE_MS)


def main() -> None:
    output = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "docs" / "glossary_page.png"
    command = [str(Path(sys.executable).with_name("defext")), "serve", "pottery.md", "--port=0"]
    with TemporaryDirectory() as folder:
        shutil.copy(ROOT / "examples" / "pottery.md", folder)
        with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as server:
            try:
                for line in server.stderr:
                    if line.startswith("Review page: "):
                        take_picture(line.split()[-1], output)
                        break
                    print(line, end="", file=sys.stderr)
                else:
                    sys.exit("The server did not start.")
            finally:
                server.terminate()
    print(f"Wrote {output}")


if __name__ == "__main__":
    main()
