; The Windows installer. windows.py gives it the names in capitals.
;   /S          silent
;   /ALLUSERS   for every account, from an administrator's prompt
;   /D=FOLDER   last, and without quotes

; Wine has no 32-bit side here. NSIS for Windows has no 64-bit side, and needs none.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif
SetCompressor /SOLID lzma
SetCompressorDictSize 16 ; large enough to see that the two programs are nearly the same
RequestExecutionLevel user
ManifestDPIAware true
Name "LossApp"
BrandingText "LossApp ${VERSION}"
OutFile "${OUTPUT}"
!uninstfinalize '"${PYTHON}" "${SIGN}" "%1"' = 0

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\LossApp"
!define EXTENSION "Software\Classes\.lossapp"
!define TYPE "LossApp.Lecture"
!define PROGRAM "$INSTDIR\LossApp.exe"

!define MUI_ICON "${WORK}\icons\lossapp.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WORK}\icons\setup.bmp"
!define MUI_WELCOMEPAGE_TITLE "LossApp ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "${SUMMARY}.$\n$\nLossApp works offline, and installs without \
  administrator rights. If you have it already, your lectures and settings are kept."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "LossApp will be removed. Your lectures and settings are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "LossApp"
VIAddVersionKey FileDescription "LossApp setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "${AUTHORS}"

!macro Refuse STATUS REASON
  MessageBox MB_ICONSTOP "${REASON}" /SD IDOK
  SetErrorLevel ${STATUS}
  Quit
!macroend

; A running program cannot be opened for writing.
!macro WaitUntilClosed FILE
  ${DoWhile} ${FileExists} "${FILE}"
    ClearErrors
    FileOpen $0 "${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL "Close LossApp first." /SD IDCANCEL IDRETRY`
      SetErrorLevel 3
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro NeedFolderFree
  CreateDirectory "$INSTDIR"
  ClearErrors
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    !insertmacro Refuse 4 "This account may not change $INSTDIR."
  ${EndIf}
  Delete $0
  !insertmacro WaitUntilClosed "${PROGRAM}"
  !insertmacro WaitUntilClosed "$INSTDIR\lossapp.com"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${RunningX64}
    !insertmacro Refuse 5 "LossApp needs 64-bit Windows 10 or later."
  ${EndIf}
  SetRegView 64
  StrCpy $1 "$LOCALAPPDATA\Programs\LossApp"
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 "/ALLUSERS" $0
  ${IfNot} ${Errors}
    SetShellVarContext all
    StrCpy $1 "$PROGRAMFILES64\LossApp"
  ${EndIf}
  ${IfThen} $INSTDIR == "" ${|} ReadRegStr $INSTDIR SHCTX "${ENTRY}" InstallLocation ${|}
  ${IfThen} $INSTDIR == "" ${|} StrCpy $INSTDIR $1 ${|}
FunctionEnd

Section
  !insertmacro NeedFolderFree
  ; Only the old version knows which files are its own. With _?= it is waited for.
  ReadRegStr $1 SHCTX "${ENTRY}" InstallLocation
  ${If} $1 != ""
  ${AndIf} ${FileExists} "$1\uninstall.exe"
    ExecWait '"$1\uninstall.exe" /S _?=$1' $0
    ${If} $0 != 0
      !insertmacro Refuse $0 "The LossApp in $1 could not be removed. Is it still open?"
    ${EndIf}
    Delete "$1\uninstall.exe"
    RMDir $1
  ${EndIf}

  SetOutPath "$INSTDIR"
  File /r "${WORK}\LossApp\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; The folder that shortcuts start in, and so where files are saved unless told otherwise.
  StrCpy $OUTDIR "%USERPROFILE%"
  CreateShortcut "$SMPROGRAMS\LossApp.lnk" "${PROGRAM}" "" "" "" "" "" "${SUMMARY}"
  CreateShortcut "$SMPROGRAMS\Terminal for LossApp.lnk" "$SYSDIR\cmd.exe" \
    '/k set "PATH=$INSTDIR;%PATH%"'

  WriteRegStr SHCTX "${EXTENSION}" "" "${TYPE}"
  WriteRegStr SHCTX "Software\Classes\${TYPE}" "" "${LECTURE}"
  WriteRegStr SHCTX "Software\Classes\${TYPE}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr SHCTX "Software\Classes\${TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
  ${RefreshShellIcons}

  WriteRegStr SHCTX "${ENTRY}" DisplayName "LossApp"
  WriteRegStr SHCTX "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr SHCTX "${ENTRY}" DisplayIcon "${PROGRAM}"
  WriteRegStr SHCTX "${ENTRY}" Publisher "${AUTHORS}"
  WriteRegStr SHCTX "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr SHCTX "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr SHCTX "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD SHCTX "${ENTRY}" EstimatedSize ${SIZE}
  WriteRegDWORD SHCTX "${ENTRY}" NoModify 1
  WriteRegDWORD SHCTX "${ENTRY}" NoRepair 1
SectionEnd

Function un.onInit
  SetRegView 64
  ReadRegStr $0 HKLM "${ENTRY}" InstallLocation
  ${IfThen} $0 == $INSTDIR ${|} SetShellVarContext all ${|}
FunctionEnd

Section Uninstall
  !insertmacro NeedFolderFree
  !include "${WORK}\removals.nsh"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\LossApp.lnk"
  Delete "$SMPROGRAMS\Terminal for LossApp.lnk"

  ReadRegStr $0 SHCTX "${EXTENSION}" ""
  ${IfThen} $0 == "${TYPE}" ${|} DeleteRegKey SHCTX "${EXTENSION}" ${|}
  DeleteRegKey SHCTX "Software\Classes\${TYPE}"
  DeleteRegKey SHCTX "${ENTRY}"
  ${RefreshShellIcons}
SectionEnd
