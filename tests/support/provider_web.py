"""A mail provider's web services on loopback, until SIGTERM: provider_web.py

It prints one line of JSON with its folder and port. On that port it is

- an HTTPS proxy that answers every host by itself, with a certificate that ca.pem vouches for.
  https://HOST/PATH is the file site/HOST/PATH, and a file "Location: URL" is a redirect;
- a sign-in service at /devicecode and /token that follows RFC 8628, and takes each refresh token once.

It writes a line for each request to the file "requests". These files steer it:

  answer   the error that /token gives. With none it grants.
  page     the address at which the player is told to sign in
  stale    the next access token is one that no mail server takes
"""

import ctypes
import json
import signal
import ssl
import subprocess
import sys
import tempfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl

CLIENT = "club-client"
TICKET = "ticket+/=1"
ACCESS_TOKEN = "access.token"  # mail_rig.py's Dovecot takes it.
HOSTS = ["post.localhost", "autoconfig.post.localhost", "hoster.localhost"]


def make_certificate():
    subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "2",
         "-keyout", "ca.key", "-out", "ca.pem", "-subj", "/CN=provider",
         "-addext", "subjectAltName=" + ",".join("DNS:" + host for host in HOSTS)],
        cwd=root, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(root / "ca.pem", root / "ca.key")
    return context


def steering(name):
    return (root / name).read_text() if (root / name).exists() else ""


class Services(BaseHTTPRequestHandler):
    issued = 0

    def log_message(self, *_):
        pass

    def note(self, what):
        with open(root / "requests", "a") as record:
            print(what, self.headers["User-Agent"], file=record)

    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def do_CONNECT(self):
        self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
        try:
            with tls.wrap_socket(self.connection, server_side=True) as secured:
                Services(secured, self.client_address, self.server)
        except OSError:
            pass

    def do_GET(self):
        host = self.headers["Host"].split(":")[0]
        self.note(f"GET {host}{self.path}")
        file = root / "site" / host / self.path.split("?")[0].lstrip("/")
        if not file.is_file():
            self.answer(404, b"")
        elif (body := file.read_bytes()).startswith(b"Location: "):
            self.answer(302, b"", Location=body.decode().split()[1])
        else:
            self.answer(200, body)

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.note(f"POST {self.path} {form.get('grant_type', form.get('scope'))}")
        reply = self.grant(form)
        status = {None: 200, "temporarily_unavailable": 503}.get(reply.get("error"), 400)
        self.answer(status, json.dumps(reply).encode())

    def grant(self, form):
        if form.get("client_id") != CLIENT:
            return {"error": "unauthorized_client", "error_description": "AADSTS700016: No such \x1b[2Japp\r\nTrace"}
        if self.path == "/devicecode":
            return {"device_code": TICKET, "user_code": "B7K4-WIF", "interval": 1, "expires_in": 900,
                    "verification_uri": steering("page") or "https://post.localhost/link"}
        given = form.get("device_code") or form.get("refresh_token")
        if error := steering("answer") or (given not in [TICKET, f"refresh*{Services.issued}!"] and "invalid_grant"):
            return {"error": error, "error_description": f"AADSTS70000: {given} will not do"}
        Services.issued += 1
        token = "stale.token" if steering("stale") else ACCESS_TOKEN
        (root / "stale").unlink(missing_ok=True)
        return {"access_token": token, "refresh_token": f"refresh*{Services.issued}!", "expires_in": 3600}


pr_set_pdeathsig = 1
ctypes.CDLL(None).prctl(pr_set_pdeathsig, signal.SIGTERM)
signal.signal(signal.SIGTERM, lambda *_: sys.exit())
with tempfile.TemporaryDirectory(prefix="provider-web-") as folder:
    root = Path(folder)
    (root / "requests").touch()
    tls = make_certificate()
    server = ThreadingHTTPServer(("127.0.0.1", 0), Services)
    print(json.dumps({"folder": folder, "port": server.server_port}), flush=True)
    server.serve_forever()
