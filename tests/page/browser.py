"""Headless Chromium, driven through its debugging pipe, so that clicks and touches are real."""

import base64
import json
import os
import select
import subprocess
import time
from pathlib import Path

FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
PATIENCE = 120  # seconds


class Browser:
    def __init__(self, program, folder):
        flags = [*FLAGS, f"--user-data-dir={folder}", *["--no-sandbox"] * (os.geteuid() == 0)]
        # Chromium reads commands from descriptor 3, and answers on 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", program, *flags]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(command, bufsize=0, **pipes)
        self.unread, self.events, self.sent, self.session = b"", [], 0, {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.call(
            "Browser.grantPermissions",
            permissions=["clipboardReadWrite", "clipboardSanitizedWrite"],
        )
        self.call(
            "Page.addScriptToEvaluateOnNewDocument",
            source=Path(__file__).with_name("probe.js").read_text(),
        )

    def close(self):
        self.process.terminate()
        self.process.communicate(timeout=PATIENCE)

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], "Chromium hangs"
            chunk = self.process.stdout.read(1 << 20)
            assert chunk, "Chromium has ended"
            self.unread += chunk
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method, **params):
        self.sent += 1
        command = {"id": self.sent, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(command).encode() + b"\0")
        while (message := self.receive()).get("id") != self.sent:
            self.events.append(message)
        assert "error" not in message, message
        return message["result"]

    def value(self, script):
        reply = self.call(
            "Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def probe(self, function, *arguments):
        return self.value(f"probe.{function}(...{json.dumps(arguments)})")

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline and not self.faults(), self.faults()
            time.sleep(0.02)

    def seen(self, method):
        self.value("0")  # which collects the events so far
        return [event["params"] for event in self.events if event.get("method") == method]

    def faults(self):
        """Errors in the page, and requests for anything but a local file."""
        logged = [event["entry"] for event in self.seen("Log.entryAdded")]
        requested = [event["request"]["url"] for event in self.seen("Network.requestWillBeSent")]
        return [
            *self.seen("Runtime.exceptionThrown"),
            *(entry for entry in logged if entry["level"] == "error"),
            *(url for url in requested if not url.startswith(("file:", "blob:", "data:"))),
        ]

    def resize(self, width, height, phone=False):
        size = {"width": width, "height": height, "deviceScaleFactor": 1 + phone}
        self.call("Emulation.setDeviceMetricsOverride", **size, mobile=phone)
        self.call("Emulation.setTouchEmulationEnabled", enabled=phone, maxTouchPoints=2)
        self.settle()

    def settle(self):
        self.value(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    def open(self, path, phone=False, dark=False):
        self.resize(*((390, 780) if phone else (1280, 800)), phone)
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.call("Emulation.setEmulatedMedia", features=[scheme])
        self.events.clear()
        self.call("Page.navigate", url=Path(path).resolve().as_uri())
        self.wait_for(lambda: self.seen("Page.loadEventFired"))
        self.settle()

    # ---- What a person sees ----

    def text(self, selector):
        return self.value(f"document.querySelector({json.dumps(selector)}).innerText")

    def labels(self):
        """The middle of each text on the canvas, by that text."""
        return self.probe("labels")

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))

    # ---- What a person does ----

    def mouse(self, kind, point, **more):
        self.call("Input.dispatchMouseEvent", type=kind, x=point[0], y=point[1], **more)

    def point_at(self, point):
        self.mouse("mouseMoved", point)

    def drag(self, start, end):
        self.mouse("mousePressed", start, button="left", clickCount=1)
        self.mouse("mouseMoved", end, button="left", buttons=1)
        self.mouse("mouseReleased", end, button="left", clickCount=1)

    def click(self, point):
        self.drag(point, point)

    def press(self, words, within="body"):
        """Clicks the button or link with these words."""
        self.click(self.probe("control", within, words))

    def keys(self, *keys):
        for key in keys:
            code = {"Enter": 13, "Tab": 9, "Escape": 27}.get(key, 0)
            for kind in ("keyDown", "keyUp"):
                self.call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code)

    def find(self, text):
        self.value("document.getElementById('find').focus(); document.activeElement.select()")
        self.call("Input.insertText", text=text)
        return self.text("#found")

    def touch(self, *fingers, steps=5):
        """Each finger is the point where it comes down, and the one where it lifts."""
        for step in range(steps + 1):
            share = step / max(steps, 1)
            points = [
                {"id": i, "x": x + share * (u - x), "y": y + share * (v - y)}
                for i, ((x, y), (u, v)) in enumerate(fingers)
            ]
            self.call(
                "Input.dispatchTouchEvent",
                type="touchMove" if step else "touchStart",
                touchPoints=points,
            )
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.settle()

    def tap(self, point):
        self.touch((point, point), steps=0)

    def copy(self, within):
        self.press("Copy", within)
        self.wait_for(lambda: "Copied" in self.text(within))
        return self.value("navigator.clipboard.readText()")

    def save(self, words):
        """Presses a button of Save, and returns the file that arrives."""
        folder = Path(f"download-{self.sent}").resolve()
        folder.mkdir()
        self.call("Page.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
        self.press(words, "#save")
        progress = "Page.downloadProgress"
        self.wait_for(lambda: any(event["state"] == "completed" for event in self.seen(progress)))
        self.events = [event for event in self.events if event.get("method") != progress]
        (saved,) = folder.iterdir()
        return saved
