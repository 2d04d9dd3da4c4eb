# stl       the parts to print, in build/stl. Other sizes: make stl SET='floor_length=280; camera="module2"'
# check     what CI runs: the parts, the shell scripts and the systemd unit
# pictures  the guide's pictures (needs xvfb and fonts-dejavu-core)
# arm64     rehearses the installer in an emulated arm64 Bookworm, or SUITE=trixie (as root; needs qemu-user-static and mmdebstrap)

PYTHON ?= $(CURDIR)/../.venv/bin/python
ARM64_WORK ?= /var/tmp/wild-tray-arm64
SUITE ?= bookworm
export SET

PARTS = tray_half strap foot mast_piece sleeve arm lamp diffuser led_holder
PICTURES = finished tray mast head sight no_printer
MODEL = cad/dimensions.scad cad/parts.scad build/set
OPENSCAD = openscad --hardwarnings $(if $(SET),-D "$$SET")

.PHONY: stl check pictures arm64 always
.DELETE_ON_ERROR:

stl: $(PARTS:%=build/stl/%.stl)

check: stl build/clashes.stl
	$(PYTHON) cad/check.py build
	shellcheck *.sh arm64/*.sh service/tray
# The program must exist for the unit to verify, and it is installed only on a Pi.
	sed 's|^ExecStart=[^ ]*|ExecStart=/bin/true|' service/wild-tray.service >build/wild-tray.service
	systemd-analyze verify --recursive-errors=no build/wild-tray.service

pictures: $(PICTURES:%=pictures/%.png)
	$(PYTHON) wiring.py >pictures/wiring.svg

arm64:
	mkdir -p $(ARM64_WORK)/throws
	cd .. && $(PYTHON) -m hardware.arm64.render_throw $(ARM64_WORK)/throws
	arm64/emulate.sh arm64/rehearse.sh $(ARM64_WORK) $(SUITE)

# Rewritten only when SET changes, so that the parts are then built again.
build/set: always
	@mkdir -p build/stl
	@echo "$$SET" | cmp -s - $@ || echo "$$SET" >$@

build/stl/%.stl: cad/print.scad $(MODEL)
	$(OPENSCAD) --export-format binstl -D 'part="$*"' -o $@ $< 2>build/log || { cat build/log; false; }

build/clashes.stl: cad/clashes.scad $(MODEL)
	$(OPENSCAD) --export-format binstl -o $@ $< 2>build/log || { cat build/log; false; }

# Drawn at twice the size and halved, since OpenSCAD does not smooth its edges.
pictures/%.png: cad/pictures.scad $(MODEL)
	xvfb-run -a openscad -q -D 'picture="$*"' --projection ortho --colorscheme Nature --imgsize 2400,1800 -o $@ $<
	$(PYTHON) -c 'from PIL import Image; Image.open("$@").reduce(2).save("$@", optimize=True)'
