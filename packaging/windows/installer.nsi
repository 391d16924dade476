; The installer, for one user and without an administrator. package.sh gives VERSION, FILES and BUILD.

Unicode true
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define CLASSES "Software\Classes"
!define KIND "mwif-pbem.email"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\mwif-pbem"
!define APP "$INSTDIR\mwif-pbem-app.exe"

Name "mwif-pbem"
OutFile "${BUILD}/mwif-pbem-${VERSION}-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\mwif-pbem"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
BrandingText "mwif-pbem ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "mwif-pbem"
VIAddVersionKey FileDescription "Installs mwif-pbem"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "${BUILD}/mwif-pbem.ico"
!define MUI_UNICON "${BUILD}/mwif-pbem.ico"
!define MUI_WELCOMEPAGE_TEXT "This installs mwif-pbem ${VERSION}, with which you play World in Flames by email.$\n$\n\
  It is for you alone, and needs no administrator.$\n$\n\
  If you have another version, this takes its place and closes it first. Your games stay as they are."
!define MUI_FINISHPAGE_TEXT "mwif-pbem is in your Start menu. It opens in your web browser."
!define MUI_FINISHPAGE_RUN "${APP}"
!define MUI_FINISHPAGE_RUN_TEXT "Open it now"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the programs. Your games, your identity and your settings stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that runs cannot be opened for writing. Its name is then left in $1.
!macro NoteIfRunning PROGRAM
  ${If} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${If} ${Errors}
      StrCpy $1 "${PROGRAM}"
    ${EndIf}
    FileClose $0
  ${EndIf}
!macroend

; Asks the app to stop, and gives up before anything is changed unless all three programs have.
!macro StopPrograms
  System::Call 'kernel32::OpenEventW(i 2, i 0, w "mwif-pbem-app-must-stop") p .r3'
  System::Call 'kernel32::SetEvent(p r3)'
  System::Call 'kernel32::CloseHandle(p r3)'
  StrCpy $2 0
  ${Do}
    StrCpy $1 ""
    !insertmacro NoteIfRunning mwif-pbem.exe
    !insertmacro NoteIfRunning emwif.exe
    !insertmacro NoteIfRunning mwif-pbem-app.exe
    ${If} $1 == ""
      ${Break}
    ${EndIf}
    Sleep 250
    IntOp $2 $2 + 1
    ${If} $2 > 40
    ${AndIf} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$1 is still running. Close it, and choose Retry." /SD IDCANCEL IDCANCEL`
      Abort "Nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

!macro TellExplorer
  System::Call 'shell32::SHChangeNotify(i 0x8000000, i 0, p 0, p 0)'
!macroend

Section
  !insertmacro StopPrograms
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut /NoWorkingDir "$SMPROGRAMS\mwif-pbem.lnk" "${APP}"

  WriteRegStr HKCU "${CLASSES}\.mwif" "" "${KIND}"
  WriteRegStr HKCU "${CLASSES}\${KIND}" "" "Turn of a game played with mwif-pbem"
  WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" '"${APP}",0'
  WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"${APP}" -- "%1"'
  !insertmacro TellExplorer

  WriteRegStr HKCU "${ENTRY}" DisplayName "mwif-pbem"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${APP}"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
  ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${ENTRY}" EstimatedSize $0
  ; The app, if it is opened now, must not keep this folder from being removed.
  SetOutPath "$PROFILE"
SectionEnd

Section Uninstall
  !insertmacro StopPrograms
  !include "${BUILD}/removals.nsh"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\mwif-pbem.lnk"

  ReadRegStr $0 HKCU "${CLASSES}\.mwif" ""
  ${If} $0 == "${KIND}"
    DeleteRegKey HKCU "${CLASSES}\.mwif"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${KIND}"
  DeleteRegKey HKCU "${ENTRY}"
  !insertmacro TellExplorer
SectionEnd
