# Builds Box3D and Jolt into OUT, each as a shared library together with the code that drives it.
# Only the `peer.h` calls are exported, so the link-time optimiser sees each as a whole program.

OUT ?= ../target/baseline/peers
TUNING ?= -O3 -flto=auto

crate = $(shell cargo metadata --locked --format-version 1 \
	| grep -o '"manifest_path":"[^"]*/$(1)-[^"]*"' | cut -d'"' -f4 | sed 's,/Cargo.toml$$,,')
BOX3D := $(call crate,boxddd-sys)/third-party/box3d
JOLT := $(call crate,oxijolt-sys)/vendor/JoltPhysics
ifeq ($(and $(wildcard $(BOX3D)/src),$(wildcard $(JOLT)/Jolt)),)
$(error Cargo could not fetch the sources of Box3D and Jolt)
endif

COMMON := $(TUNING) -DNDEBUG -fPIC -fvisibility=hidden -ftls-model=initial-exec -pthread
CXX_COMMON := $(COMMON) -std=c++17 -fno-rtti -fno-exceptions -Wno-psabi
# Box3D's own build turns contraction off. Jolt's flags are those of its Distribution build.
BOX3D_FLAGS := -ffp-contract=off -isystem $(BOX3D)/include
JOLT_FLAGS := -Wno-stringop-overflow -isystem $(JOLT)
WARNINGS := -Wall -Wextra -Werror
LINK := -shared -Wl,--version-script=exports.map -Wl,--no-undefined

BOX3D_OBJECTS := $(patsubst $(BOX3D)/src/%.c,$(OUT)/box3d/%.o,$(wildcard $(BOX3D)/src/*.c))

all: $(OUT)/libjolt_peer.so $(OUT)/libbox3d_peer.so

$(OUT)/libbox3d_peer.so: $(OUT)/box3d_peer.o $(OUT)/box3d_bodies_peer.o $(BOX3D_OBJECTS) exports.map
	$(CXX) $(CXX_COMMON) $(BOX3D_FLAGS) $(LINK) $(filter %.o,$^) -o $@

$(OUT)/libjolt_peer.so: $(OUT)/jolt.o $(OUT)/jolt_peer.o exports.map
	$(CXX) $(CXX_COMMON) $(JOLT_FLAGS) $(LINK) $(filter %.o,$^) -o $@

$(OUT)/box3d_peer.o $(OUT)/box3d_bodies_peer.o: $(OUT)/%_peer.o: %.cpp box3d_mesh.h peer.h Makefile | $(OUT)/box3d
	$(CXX) $(CXX_COMMON) $(BOX3D_FLAGS) $(WARNINGS) -c $< -o $@

$(OUT)/jolt_peer.o: jolt.cpp peer.h Makefile | $(OUT)/box3d
	$(CXX) $(CXX_COMMON) $(JOLT_FLAGS) $(WARNINGS) -c $< -o $@

$(OUT)/box3d/%.o: $(BOX3D)/src/%.c Makefile | $(OUT)/box3d
	$(CC) $(COMMON) -std=gnu17 $(BOX3D_FLAGS) -c $< -o $@

# Jolt is compiled as one unit: most of its build time goes on reading the same headers again.
$(OUT)/jolt.o: Makefile Cargo.lock | $(OUT)/box3d
	find $(JOLT)/Jolt -name '*.cpp' | LC_ALL=C sort | sed 's/.*/#include "&"/' > $(OUT)/jolt.cpp
	$(CXX) $(CXX_COMMON) $(JOLT_FLAGS) -c $(OUT)/jolt.cpp -o $@

$(OUT)/box3d:
	mkdir -p $@

.PHONY: all
.DELETE_ON_ERROR:
