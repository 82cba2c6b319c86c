name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch: # builds the installers without releasing them

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  PYTHON: "3.11"
  PYTHONUTF8: "1"
  DEBIAN_FRONTEND: noninteractive

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON }}
      - if: runner.os == 'Linux'
        run: sudo env "PATH=$PATH" bash .ci/run
      - if: runner.os != 'Linux'
        run: python start.py test -q

  build:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    needs: test
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest, macos-15-intel]
        include:
          # A Linux build needs at least the glibc that it was built on. The container holds that
          # floor, whichever runners GitHub retires.
          - os: ubuntu-latest
            container: ubuntu:22.04
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - name: Prepare the container
        if: runner.os == 'Linux'
        run: |
          apt-get update -qq
          apt-get install -qq ca-certificates git libexpat1 libreadline8 libsqlite3-0
          # The runner's own cache of Pythons was built on its newer glibc.
          mkdir -p /opt/pythons
          echo "AGENT_TOOLSDIRECTORY=/opt/pythons" >> "$GITHUB_ENV"
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON }}
      - name: The tag names the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import lossapp; print(lossapp.__version__)')"

      - name: Build for Linux
        if: runner.os == 'Linux'
        run: python packaging/build.py deb tar
      - name: Self-test on Linux
        if: runner.os == 'Linux'
        run: |
          apt-get install --yes ./dist/*.deb
          lossapp --self-test
          tar --extract --file dist/*.tar.xz --directory "$RUNNER_TEMP"
          "$RUNNER_TEMP/LossApp/lossapp" --self-test

      - name: Build for Windows
        if: runner.os == 'Windows'
        env:
          WINDOWS_SIGN_COMMAND: ${{ secrets.WINDOWS_SIGN_COMMAND }}
        run: |
          choco install nsis --yes --no-progress
          python packaging/build.py windows
      - name: Self-test on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          Start-Process (Get-Item dist/*-setup.exe).FullName -ArgumentList /S -Wait
          & "$env:LOCALAPPDATA/Programs/LossApp/lossapp.com" --self-test
          Expand-Archive (Get-Item dist/*.zip).FullName $env:RUNNER_TEMP
          & "$env:RUNNER_TEMP/LossApp/lossapp.com" --self-test

      - name: Build for macOS
        if: runner.os == 'macOS'
        env:
          MACOS_CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          MACOS_CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          MACOS_SIGNING_IDENTITY: ${{ secrets.MACOS_SIGNING_IDENTITY }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          APPLE_APP_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: |
          if [ -n "$MACOS_CERTIFICATE" ]; then
            keychain="$RUNNER_TEMP/signing.keychain-db" password="$(uuidgen)"
            base64 --decode <<< "$MACOS_CERTIFICATE" > "$RUNNER_TEMP/certificate.p12"
            security create-keychain -p "$password" "$keychain"
            security set-keychain-settings "$keychain"
            security unlock-keychain -p "$password" "$keychain"
            security import "$RUNNER_TEMP/certificate.p12" -k "$keychain" \
              -P "$MACOS_CERTIFICATE_PASSWORD" -T /usr/bin/codesign
            security set-key-partition-list -S apple-tool:,apple: -k "$password" "$keychain"
            security list-keychains -d user -s "$keychain"
          fi
          python packaging/build.py macos
      - name: Self-test on macOS
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/disk"
          codesign --verify --deep --strict "$RUNNER_TEMP/disk/LossApp.app"
          "$RUNNER_TEMP/disk/LossApp.app/Contents/MacOS/lossapp" --self-test

      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: dist/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sums="$(sha256sum -- *)"
          echo "$sums" > SHA256SUMS.txt
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber ./*
