"""The same as qt_form.py, in GTK 3."""

import gi

gi.require_version("Gtk", "3.0")

from gi.repository import GdkPixbuf, Gtk  # noqa: E402

red = GdkPixbuf.Pixbuf.new(GdkPixbuf.Colorspace.RGB, False, 8, 200, 80)
red.fill(0xFF0000FF)
field, style = Gtk.Entry(), Gtk.CssProvider()
style.load_from_data(b"entry { border: none; border-radius: 0; box-shadow: none; background: #00ff00 }")
field.get_style_context().add_provider(style, Gtk.STYLE_PROVIDER_PRIORITY_USER)
layout = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for widget in (Gtk.Button(label="Next"), Gtk.Image.new_from_pixbuf(red), field):
    layout.add(widget)
form = Gtk.Window(title="Form", child=layout)
form.move(150, 100)
form.show_all()
field.grab_focus()
Gtk.main()
