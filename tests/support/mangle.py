"""Does to an email what providers and people do: mangle.py HOW... <IN >OUT

It uses Python's email package, so that the reader is not tested against its own writer alone.
"""

import binascii
import email
import gzip
import html
import io
import re
import struct
import subprocess
import sys
import tempfile
import textwrap
import zipfile
from email import policy
from email.message import EmailMessage, MIMEPart


def parse(data):
    return email.message_from_bytes(data, policy=policy.SMTP)


def text_of(message):
    return message.get_body(("plain",)).get_content().replace("\r\n", "\n")


def file_of(message):
    return next(message.iter_attachments())


def new_message(sender, subject, text):
    message = EmailMessage(policy.SMTP)
    message["From"], message["To"], message["Subject"] = sender, "player@example.org", subject
    message.set_content(text)
    return message


def forward(data, text="See below.\n"):
    return new_message("Friend <friend@example.net>", "Fwd: " + parse(data)["Subject"], text)


def forwarded(data):
    outer = forward(data)
    outer.add_attachment(parse(data))
    return outer.as_bytes()


def forwarded_as_file(data):
    outer = forward(data)
    outer.add_attachment(data, "application", "octet-stream", filename="saved")
    return outer.as_bytes()


def forwarded_inline(data):
    message = parse(data)
    lines = [piece for line in text_of(message).split("\n") for piece in textwrap.wrap(line, 50) or [""]]
    outer = forward(data, "Here it is.\n\n" + "".join(f"> {line}\n" for line in lines))
    outer.add_attachment(file_of(message).get_content(), "application", "octet-stream",
                         filename=file_of(message).get_filename())
    return outer.as_bytes()


def attached_by_hand(data):
    message = parse(data)
    outer = new_message(message["From"], "my move", "Your go.\nFrom here on it is downhill.\n.\n")
    outer.add_attachment(file_of(message).get_content(), "application", "x-unknown", filename="move.bin")
    return outer.as_bytes()


def footered(data):
    message = parse(data)
    message.get_body(("plain",)).set_content(text_of(message) + "\n-- \nScanned for viruses.\n")
    inner = MIMEPart(policy.SMTP)
    inner["Content-Type"] = message["Content-Type"]
    inner.set_payload(message.get_payload())
    footer = MIMEPart(policy.SMTP)
    footer.set_content("You get this as a member of the club's list.\n")
    message.replace_header("Content-Type", 'multipart/mixed; boundary="list"')
    message.set_payload([inner, footer])
    return message.as_bytes()


def reencoded(data):
    message = parse(data)
    text, file = text_of(message), file_of(message)
    body = message.get_body(("plain",))
    body.set_content(text, charset="iso-8859-1", cte="base64")
    body.add_alternative("<p>" + html.escape(text).replace("\n", "<br>") + "</p>", subtype="html", charset="utf-16", cte="base64")
    quoted = "=\n".join("".join(f"={byte:02X}" for byte in piece) for piece in pieces(file.get_content(), 24))
    file.set_payload(quoted + "=\n")
    file.replace_header("Content-Transfer-Encoding", "quoted-printable")
    return message.as_bytes()


def uuencoded(data):
    message = parse(data)
    file = file_of(message)
    lines = "".join(binascii.b2a_uu(piece, backtick=True).decode() for piece in pieces(file.get_content(), 45))
    file.set_payload(f"begin 644 {file.get_filename()}\n{lines}`\nend\n")
    file.replace_header("Content-Transfer-Encoding", "x-uuencode")
    return message.as_bytes()


def renamed(data):
    message = parse(data)
    file = file_of(message)
    file.replace_header("Content-Type", "text/plain; charset=us-ascii")
    file.replace_header("Content-Disposition", 'inline; filename="ATT00001.txt"')
    return message.as_bytes()


def rewritten(data):
    message = parse(data)
    for name in ["X-Mwif-Pbem", "References", "In-Reply-To"]:
        del message[name]
    message.replace_header("Message-Id", "<1@provider.example>")
    message.replace_header("Subject", "[EXTERNAL] " + message["Subject"])
    return b"\n".join(line.rstrip() for line in message.as_bytes().split(b"\n"))


def stripped(data):
    message = parse(data)
    file_of(message).set_content("The attachment was removed for your safety.\n")
    return message.as_bytes()


def answered(data):
    message = parse(data)
    quote = "".join(f"> {line}\n" for line in text_of(message).split("\n"))
    reply = new_message(message["From"], "Re: " + message["Subject"], "Ouch.\n\n" + quote)
    reply["References"] = message["References"]
    reply.add_alternative("<p>Ouch.</p>", subtype="html")
    return reply.as_bytes()


def bounced(data):
    return (b"From: MAILER-DAEMON@example.org\r\nSubject: Undelivered Mail\r\n"
            b'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\r\n\r\n'
            b"--b\r\n\r\nIt could not be delivered.\r\n"
            b"--b\r\nContent-Type: message/delivery-status\r\n\r\nReporting-MTA: dns; example.org\r\n\r\n"
            b"Final-Recipient: rfc822; boris@example.org\r\nAction: failed\r\nStatus: 5.2.2\r\n"
            b"Diagnostic-Code: smtp; 552 5.2.2 Mailbox\r\n full\r\n\r\n"
            b"--b\r\nContent-Type: message/rfc822\r\n\r\n" + data[:-300] + b"\r\n--b--\r\n")


def attachment(data):
    return file_of(parse(data)).get_content()


def with_attachment(data, content, subtype, name):
    message = parse(data)
    file_of(message).set_content(content, "application", subtype, filename=name)
    return message.as_bytes()


def zip_with(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def zipped(data):
    return zip_with({"saved": data})


def zipped_by_finder(data):
    return zip_with({"mail/": b"", "mail/Zoë's.eml": data, "__MACOSX/mail/._Zoë's.eml": b"\0\5\x16\7" + bytes(78)})


def zipped_with_attachment(data):
    return zip_with({"war.eml": data, "war.mwif": attachment(data)}, zipfile.ZIP_STORED)


def zipped_with_note(data):
    return zip_with({"Correction.txt": b"It was 18", "war.eml": data})


def zipped_by_lzma(data):
    return zip_with({"war.eml": data}, zipfile.ZIP_LZMA)


def zipped_with_password(data):
    packed = bytearray(zip_with({"war.mwif": attachment(data)}))
    packed[6] |= 1
    packed[packed.rindex(b"PK\1\2") + 8] |= 1
    return bytes(packed)


def zipped_by_gateway(data):
    return with_attachment(data, zip_with({"war.mwif": attachment(data)}), "zip", "war.zip")


def gzipped(data):
    return gzip.compress(data)


def gunzipped(data):
    return gzip.decompress(data)


def tnef(records):
    file = b"\x78\x9f\x3e\x22\7\0"
    for tag, content in [(0x89006, b"\0\0\1\0")] + records:
        file += bytes([1 if tag == 0x89006 else 2]) + tag.to_bytes(4, "little") + len(content).to_bytes(4, "little")
        file += content + (sum(content) % 65536).to_bytes(2, "little")
    return file


def winmail(data):
    files = {b"logo.gif": b"GIF89a", b"WAR~1.MWI": attachment(data)}
    return tnef([record for name, content in files.items()
                 for record in [(0x69002, bytes(14)), (0x18010, name + b"\0"), (0x6800F, content)]])


def rich_text(data):
    return with_attachment(data, winmail(data), "ms-tnef", "winmail.dat")


def forwarded_as_rich_text(data):
    inner = bytes.fromhex("0703020000000000c000000000000046") + winmail(data)
    properties = struct.pack("<IHHII", 1, 0x0D, 0x3701, 1, len(inner)) + inner + bytes(-len(inner) % 4)
    return with_attachment(data, tnef([(0x69002, bytes(14)), (0x69005, properties)]), "ms-tnef", "winmail.dat")


def outlook_msg(data):
    """No compound file, but it has the marks of one."""
    names = "__substg1.0_37010102\0" + file_of(parse(data)).get_filename()
    return bytes.fromhex("d0cf11e0a1b11ae1").ljust(512, b"\0") + names.encode("utf-16-le") + attachment(data)


def smime(data, *arguments):
    """The headers of the email stay outside, and its parts go in."""
    head, body = data.split(b"\r\n\r\n", 1)
    headers = re.split(rb"\r\n(?![ \t])", head)
    inner = [each for each in headers if each.lower().startswith(b"content-")]
    outer = [each for each in headers if each not in inner and not each.lower().startswith(b"mime-")]
    with tempfile.TemporaryDirectory() as folder:
        def openssl(*words, given=None):
            return subprocess.run(["openssl", *words], input=given, cwd=folder, check=True, capture_output=True).stdout
        openssl("req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=Anna",
                "-keyout", "key", "-out", "certificate")
        return b"\r\n".join(outer + [openssl("cms", "-binary", *arguments, given=b"\r\n".join(inner + [b"", body]))])


def smime_signed(data):
    return smime(data, "-sign", "-nodetach", "-stream", "-signer", "certificate", "-inkey", "key")


def smime_clear_signed(data):
    return smime(data, "-sign", "-signer", "certificate", "-inkey", "key")


def smime_encrypted(data):
    return smime(data, "-encrypt", "-aes256", "certificate")


def padded(data):
    return b" " * 90 + b"\r\n\t\r\n\r\n  " + data.replace(b"\r\n", b" \r\n") + b"\r\n \r\n"


def summarised(data):
    message = parse(data)
    return (f"Original Message\nMessage ID\t{message['Message-Id']}\nFrom:\t{message['From']}\n"
            f"Subject:\t{message['Subject']}\nSPF:\tPASS\n\nDownload Original\tCopy to clipboard\n").encode() + data


def summarised_as_headers(data):
    return b"From: Anna\nSent: Friday\nSubject: It was 18\n\n" + data


def with_words_below(data):
    return data + b"\r\nIt was 18\r\n"


def double_spaced(data):
    return data.replace(b"\r\n", b"\r\n\r\n")


def double_returns(data):
    return data.replace(b"\r\n", b"\r\r\n")


def indented(data):
    return data.replace(b"\n", b"\n    ")


def quoted(data):
    return b"".join(b"> " + line if line.strip() else b">" + line for line in data.splitlines(True))


def no_break_spaces(data):
    return re.sub(rb"[ \t]", "\u00a0".encode(), data)


def unindented(data):
    return re.sub(rb"\n[ \t]+", b"\n", data)


def utf16(data):
    return data.decode().encode("utf-16")


def linked(data):
    message = parse(data)
    return new_message("Anna <Anna+wif@example.org>", message["Subject"], "https://drive.example.org/war\n").as_bytes()


def pieces(data, size):
    return [data[at:at + size] for at in range(0, len(data), size)]


result = sys.stdin.buffer.read()
for how in sys.argv[1:]:
    result = globals()[how.replace("-", "_")](result)
sys.stdout.buffer.write(result)
