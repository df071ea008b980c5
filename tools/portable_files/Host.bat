@echo off
setlocal DisableDelayedExpansion
if not exist "%~dp0python\pythonw.exe" goto packed
set ROOM=
if exist "%~dp0room" set ROOM="%~dp0room"
start "" "%~dp0python\pythonw.exe" -I -B -m game host %ROOM%
exit /b
:packed
echo Mazerun's files are missing. Right-click the zip, choose Extract All, and start it from there.
pause
