"""Real mail on loopback, until SIGTERM: mail_rig.py

Dovecot's submission service relays to an aiosmtpd server, whose only way out is Dovecot's LMTP
socket. Dovecot then serves the Maildirs over IMAP and POP3. It prints one line of JSON with its
folder and ports. Files in that folder steer it:

  defer        the addresses in it get 451
  refuse-data  every message gets 552
  size         the limit that the port "fussy" announces
  stall        a tap goes silent once its client has sent this text

A tap passes a plain port on, and writes all that it carries to tap-up and tap-down.
"""

import asyncio
import ctypes
import grp
import json
import os
import pwd
import shutil
import signal
import smtplib
import socket
import subprocess
import tempfile
from pathlib import Path

from aiosmtpd.smtp import SMTP

USERS = ["anna", "boris", "chen", "dana", "dice"]
PASSWORD = "tiger; # 1939"
ACCESS_TOKEN = "access.token"  # As provider_web.py gives it.
# Dovecot handles no mail as root.
OWNER = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
SERVICES = {"smtp": "submission", "imap": "imap", "pop3": "pop3"}


def end_with_parent():
    pr_set_pdeathsig = 1
    ctypes.CDLL(None).prctl(pr_set_pdeathsig, signal.SIGTERM)


def make_certificates(root):
    def request(name, *more):
        subprocess.run(
            ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "2",
             "-keyout", f"{name}.key", "-out", f"{name}.pem", *more],
            cwd=root, check=True, capture_output=True)

    request("ca", "-subj", "/CN=test authority")
    request("server", "-subj", "/CN=localhost", "-CA", "ca.pem", "-CAkey", "ca.key",
            "-addext", "basicConstraints=CA:FALSE", "-addext", "subjectAltName=DNS:localhost")


def configuration(root, ports):
    text = f"""
        base_dir = {root}/run
        state_dir = {root}/state
        log_path = {root}/log
        listen = 127.0.0.1
        hostname = example.org
        protocols = lmtp {" ".join(SERVICES.values())}
        default_internal_user = {OWNER.pw_name}
        default_internal_group = {grp.getgrgid(OWNER.pw_gid).gr_name}
        default_login_user = {OWNER.pw_name}
        first_valid_uid = 1
        ssl_cert = <{root}/server.pem
        ssl_key = <{root}/server.key
        auth_mechanisms = plain login oauthbearer xoauth2
        auth_failure_delay = 0
        mail_location = maildir:~/Maildir
        mail_fsync = never
        submission_relay_host = 127.0.0.1
        submission_relay_port = {ports["relay"]}
        namespace inbox {{
          inbox = yes
          mailbox Unwanted {{
            special_use = \\Junk
          }}
        }}
        passdb {{
          driver = passwd-file
          args = {root}/users
        }}
        passdb {{
          driver = static
          mechanisms = oauthbearer xoauth2
          args = password={ACCESS_TOKEN}
        }}
        userdb {{
          driver = static
          args = uid={OWNER.pw_uid} gid={OWNER.pw_gid} home={root}/home/%n
        }}
        service anvil {{
          chroot =
          unix_listener anvil-auth-penalty {{
            mode = 0
          }}
        }}
        """
    for protocol, service in SERVICES.items():
        text += f"""
        service {service}-login {{
          chroot =
          inet_listener {service} {{
            port = {ports[protocol]}
          }}
          inet_listener {service}s {{
            port = {ports[protocol + "s"]}
            ssl = yes
          }}
        }}
        """
    return text


def prepare(root):
    make_certificates(root)
    (root / "users").write_text("".join(f"{user}@example.org:{{PLAIN}}{PASSWORD}\n" for user in USERS))
    for user in USERS:
        for folder in ["", ".Unwanted", ".Spam", ".Spiele.Z&APw-ge"]:
            for part in ["cur", "new", "tmp"]:
                (root / "home" / user / "Maildir" / folder / part).mkdir(parents=True)
    for path in [root, *root.rglob("*")]:
        os.chown(path, OWNER.pw_uid, -1)


def steering(root, name):
    return (root / name).read_text() if (root / name).exists() else ""


class Relay:
    def __init__(self, root):
        self.root = root

    async def handle_EHLO(self, server, session, envelope, name, answers):
        session.host_name = name
        return [answers[0], "250-ENHANCEDSTATUSCODES", *answers[1:]]

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in steering(self.root, "defer").split():
            return f"451 4.2.2 <{address}> is over quota"
        if address not in [f"{user}@example.org" for user in USERS]:
            return f"550 5.1.1 <{address}> does not live here"
        envelope.rcpt_tos.append(address)
        return "250 2.1.5 OK"

    async def handle_DATA(self, server, session, envelope):
        if steering(self.root, "refuse-data"):
            return "552 5.3.4 Message too big"
        with smtplib.LMTP(str(self.root / "run/lmtp"), local_hostname="example.org") as lmtp:
            for address in envelope.rcpt_tos:  # smtplib reads only one of LMTP's answers.
                lmtp.sendmail(envelope.mail_from, address, envelope.content)
        return "250 2.0.0 Delivered"


def tap(root, port):
    async def serve(client_reader, client_writer):
        server_reader, server_writer = await asyncio.open_connection("127.0.0.1", port)
        stalled = False

        async def carry(reader, writer, direction):
            nonlocal stalled
            try:
                while data := await reader.read(65536):
                    trigger = (root / "stall").read_bytes() if (root / "stall").exists() else b""
                    stalled = stalled or (direction == "up" and trigger and trigger in data)
                    if direction == "up" or not stalled:
                        with open(root / f"tap-{direction}", "ab") as record:
                            record.write(data)
                        writer.write(data)
                        await writer.drain()
            except ConnectionError:
                pass
            if direction == "up" or not stalled:
                writer.close()

        await asyncio.gather(carry(client_reader, server_writer, "up"),
                             carry(server_reader, client_writer, "down"))

    return serve


def fussy(root):
    """An SMTP server that takes only the second of its ways to log in, and hangs up on long mail."""

    async def serve(reader, writer):
        size = f"250-SIZE {steering(root, 'size')}\r\n" if steering(root, "size") else ""
        answers = {"EHLO": f"250-fussy\r\n{size}250 AUTH GSSAPI NTLM PLAIN", "DATA": "354 Go on", "QUIT": "221 Bye",
                   "AUTH": "535 Not that way"}
        writer.write(b"220 fussy\r\n")
        while line := (await reader.readline()).decode():
            if line.startswith("AUTH PLAIN"):
                writer.write(b"334 \r\n")
                await reader.readline()
                writer.write(b"235 OK\r\n")
                continue
            writer.write(answers.get(line[:4], "250 OK").encode() + b"\r\n")
            if line.startswith("DATA"):
                try:
                    await reader.readuntil(b"\r\n.\r\n")
                    writer.write(b"250 Taken\r\n")
                except asyncio.LimitOverrunError:
                    writer.write(b"552 5.3.4 Too much\r\n")
                    break
        writer.close()

    return serve


async def say_nothing(reader, writer):
    await reader.read()
    writer.close()


async def start_dovecot(root, ports):
    """Another program can take a free port before Dovecot binds it, so it has several tries."""
    for _ in range(5):
        names = [protocol + suffix for protocol in SERVICES for suffix in ["", "s"]]
        held = {name: socket.create_server(("127.0.0.1", 0)) for name in names}
        for name, listener in held.items():
            ports[name] = listener.getsockname()[1]
            listener.close()
        (root / "dovecot.conf").write_text(configuration(root, ports))
        become = {"user": OWNER.pw_uid, "group": OWNER.pw_gid, "extra_groups": []} if os.getuid() == 0 else {}
        dovecot = subprocess.Popen(["/usr/sbin/dovecot", "-F", "-c", root / "dovecot.conf"],
                                   cwd=root, preexec_fn=end_with_parent, **become)
        while dovecot.poll() is None:
            if "starting up" in steering(root, "log"):
                return dovecot
            await asyncio.sleep(0.02)
    raise SystemExit("Dovecot does not start:\n" + steering(root, "log"))


async def main(root):
    loop = asyncio.get_running_loop()
    stop = asyncio.Event()
    loop.add_signal_handler(signal.SIGTERM, stop.set)
    ports = {}

    async def listen(name, starting):
        ports[name] = (await starting).sockets[0].getsockname()[1]

    prepare(root)
    await listen("relay", loop.create_server(lambda: SMTP(Relay(root), hostname="example.org"), "127.0.0.1", 0))
    await listen("silent", asyncio.start_server(say_nothing, "127.0.0.1", 0))
    await listen("fussy", asyncio.start_server(fussy(root), "127.0.0.1", 0))
    # Bound and not listening: connections to it are refused.
    closed = socket.socket()
    closed.bind(("127.0.0.1", 0))
    ports["closed"] = closed.getsockname()[1]
    dovecot = await start_dovecot(root, ports)
    try:
        for protocol in SERVICES:
            await listen(protocol + "-tap", asyncio.start_server(tap(root, ports[protocol]), "127.0.0.1", 0))
        print(json.dumps({"folder": str(root), "ports": ports}), flush=True)
        await stop.wait()
    finally:
        dovecot.terminate()
        dovecot.wait()


end_with_parent()
# The path is short, since Dovecot's sockets are in it.
folder = Path(tempfile.mkdtemp(prefix="mail-rig-", dir="/tmp"))
try:
    asyncio.run(main(folder))
finally:
    shutil.rmtree(folder, ignore_errors=True)
