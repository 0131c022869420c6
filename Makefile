# Short names for the CMake build. Each installs the packages it lacks, saying so first.
# Libraries in another folder are found through CMAKE_PREFIX_PATH, and then nothing is installed.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory

.PHONY: all demo test bench install deb binaries clean

all:
	cmake -B $(BUILD) $(CMAKE_FLAGS) || { [ -z "$$CMAKE_PREFIX_PATH" ] && \
	    scripts/install-packages build && cmake -B $(BUILD) $(CMAKE_FLAGS); }
	cmake --build $(BUILD) -j $(JOBS) --target inquest

demo: all
	@command -v python3 >/dev/null || scripts/install-packages demo
	examples/tree/demo.sh $(abspath $(BUILD))/inquest
	examples/gcc-options/demo.sh $(abspath $(BUILD))/inquest

test:
	@scripts/install-packages build test
	cmake -B $(BUILD) -DINQUEST_TESTS=ON $(CMAKE_FLAGS)
	cmake --build $(BUILD) -j $(JOBS)
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure

bench:
	@scripts/install-packages build test bench
	cmake -B $(BUILD) -DINQUEST_TESTS=ON $(CMAKE_FLAGS)
	cmake --build $(BUILD) -j $(JOBS)

install: all
	cmake --build $(BUILD) -j $(JOBS)
	cmake --install $(BUILD)
	-ldconfig

deb: all
	@scripts/install-packages build deb
	cmake -B $(BUILD)
	cmake --build $(BUILD) -j $(JOBS)
	cd $(BUILD) && cpack

binaries:
	@scripts/install-packages build
	packaging/build-binaries dist

clean:
	rm -rf $(BUILD)
