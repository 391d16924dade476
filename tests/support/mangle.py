"""Does to an email what providers and people do: mangle.py HOW... <IN >OUT

It uses Python's email package, so that the reader is not tested against its own writer alone.
"""

import binascii
import email
import html
import sys
import textwrap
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


def pieces(data, size):
    return [data[at:at + size] for at in range(0, len(data), size)]


result = sys.stdin.buffer.read()
for how in sys.argv[1:]:
    result = globals()[how.replace("-", "_")](result)
sys.stdout.buffer.write(result)
